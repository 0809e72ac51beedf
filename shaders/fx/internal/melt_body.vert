// A part of a melting model, with the outputs that its own material reads.
#include "fx/internal/melt_front.glsl"
#include "fx/melt.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec2 a_uv2;
in vec4 a_color;
in vec4 a_tangent;
in mat4 a_model;
uniform mat4 u_view_projection;
uniform float u_melt_scale; // metres in a unit of the model
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec2 v_uv2;
out vec4 v_color;
out vec4 v_tangent;
out vec3 v_rest_position;
out vec3 v_rest_normal;
out vec3 v_rest_up;
out float v_scale;
out vec3 v_cap_normal;
out vec4 v_local; // as in melt.vert

void main() {
    vec3 front = melt_front(a_position.xz), position = a_position;
    float excess = position.y - front.z;
    position.y = melt_clamp(position.y, front.z, u_melt_rounding);
    mat3 turn = mat3(a_model);
    v_position = (a_model * vec4(position, 1.0)).xyz;
    v_normal = normalize(turn * melt_normal(a_normal, excess, front.xy, u_melt_rounding));
    v_cap_normal = turn * melt_cap_normal(front.xy);
    v_local = vec4(position, excess) / u_melt_unit;
    v_uv = a_uv;
    v_uv2 = a_uv2;
    v_color = a_color;
    v_tangent = vec4(turn * a_tangent.xyz, a_tangent.w * sign(determinant(turn)));
    v_rest_position = a_position * length(turn[1]);
    v_rest_normal = a_normal;
    v_rest_up = vec3(turn[0].y, turn[1].y, turn[2].y);
    v_scale = u_melt_scale * length(turn[1]);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
