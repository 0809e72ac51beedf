// Puts a mesh at the water's level and lifts it by the rings of impacts.
#include "fx/echoes.glsl"
#include "fx/ripples.glsl"

uniform mat4 u_view_projection;
uniform float u_water_level;

in vec3 a_position;
in mat4 a_model;
out vec3 v_position;

void main() {
    v_position = (a_model * vec4(a_position, 1.0)).xyz;
    v_position.y = u_water_level;
#if defined(WATER_DISPLACE) && defined(WATER_RIPPLES)
    v_position.y += ripples_impacts(v_position.xz).z;
#endif
#if defined(WATER_DISPLACE) && defined(WATER_ECHOES)
    v_position.y += echoes_surface(v_position.xz).z;
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
