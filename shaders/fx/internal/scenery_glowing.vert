// Bulbs, and rooms whose light was worked out as they were built.
#define LIGHTING_SIMPLE 1
#include "fx/lighting.glsl"

in vec3 a_position;
in vec4 a_color;
in vec4 a_data;
in mat4 a_model;
uniform mat4 u_view_projection;
uniform vec3 u_camera;
uniform float u_glow_gain;
centroid out vec3 v_light;

void main() {
    vec3 position = (a_model * vec4(a_position, 1.0)).xyz;
    v_light = lighting_fog(a_color.rgb * a_data.z * u_glow_gain * u_exposure, position, u_camera);
    gl_Position = u_view_projection * vec4(position, 1.0);
}
