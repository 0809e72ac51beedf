// The vertex stage of `fx.scenery`.
#include "fx/internal/quick_light.glsl"
#include "fx/internal/scenery_sway.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec4 a_color;
in vec4 a_data;
in mat4 a_model;
uniform mat4 u_view_projection;
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec4 v_color;
flat out vec4 v_data;
out vec3 v_ambient;

void main() {
    v_position = (a_model * vec4(a_position, 1.0)).xyz;
    v_normal = normalize(mat3(a_model) * a_normal);
    scenery_sway(v_position, v_normal, a_data.y, a_color.a);
    v_uv = a_uv;
    v_color = a_color;
    v_data = vec4(a_data.x, max(a_data.y, 0.0), a_data.zw);
#ifdef AMBIENT
    v_ambient = lighting_ambient(v_position, v_normal);
#if (defined(PLAIN) || defined(MATT)) && defined(OUTDOORS) && !defined(BAKED)
    v_ambient += quick_matt(v_position, v_normal);
#endif
#else
    v_ambient = vec3(0.0);
#endif
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
