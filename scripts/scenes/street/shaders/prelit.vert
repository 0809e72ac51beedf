// Fogs a mesh whose light is baked into its colours. Alpha is how much lightning adds.
#define LIGHTING_SIMPLE 1
#include "fx/lighting.glsl"

in vec3 a_position;
in vec4 a_color;
uniform mat4 u_view_projection;
uniform vec3 u_camera;
uniform float u_flash;
centroid out vec3 v_light;

void main() {
    v_light = lighting_fog(a_color.rgb + a_color.a * u_flash, a_position, u_camera);
    gl_Position = u_view_projection * vec4(a_position, 1.0);
}
