// The vertex stage of all that the builders made. Its meshes are already in place.
#include "fx/lighting.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec4 a_color;
in vec4 a_data;
uniform mat4 u_view_projection;
uniform vec3 u_camera;
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_color;
flat out vec4 v_data;
#ifdef AMBIENT
out vec3 v_ambient;
#endif

void main() {
    v_position = a_position;
    v_normal = a_normal;
    v_uv = a_uv;
    v_color = a_color;
    v_data = a_data;
#ifdef AMBIENT
    v_ambient = lighting_ambient(a_position, a_normal);
#endif
    gl_Position = u_view_projection * vec4(a_position, 1.0);
}
