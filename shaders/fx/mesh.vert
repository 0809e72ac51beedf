// The default vertex stage, with what models add: a pose, a second uv set and tangents.
// `fx.model` defines SKINNING_JOINTS and SKINNING_MORPHS for the parts that have those.
#ifndef SKINNING_JOINTS
#define SKINNING_JOINTS 0
#endif
#ifndef SKINNING_MORPHS
#define SKINNING_MORPHS 0
#endif
#include "fx/skinning.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec2 a_uv2;
in vec4 a_color;
in vec4 a_tangent;
in mat4 a_model;
uniform mat4 u_view_projection;
uniform float u_rest_scale; // of a posed part, whose thickness is given for the part at rest
out vec3 v_position;
out vec3 v_normal;
out vec2 v_uv;
out vec2 v_uv2;
out vec4 v_color;
out vec4 v_tangent;       // w: the sign of cross(normal, tangent) along +v; zero if there is none
out vec3 v_rest_position; // unposed, along the mesh's axes, in metres: for patterns that stick
out vec3 v_rest_normal;
out vec3 v_rest_up; // the world's +y along those axes
out float v_scale;  // metres in a unit of the mesh at rest

vec3 unit_or_zero(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

void main() {
    Posed posed = skinning_pose(a_position, a_normal, a_tangent.xyz);
    vec4 world = a_model * vec4(posed.position, 1.0);
    mat3 turn = mat3(a_model);
    float hand = dot(turn[0], cross(turn[1], turn[2])) < 0.0 ? -1.0 : 1.0;
    v_position = world.xyz;
    v_normal = unit_or_zero(skinning_turn_normal(turn, unit_or_zero(posed.normal)));
    v_tangent = vec4(unit_or_zero(turn * posed.tangent), a_tangent.w * hand);
    v_uv = a_uv;
    v_uv2 = a_uv2;
    v_color = a_color;
    v_rest_position = a_position * vec3(length(turn[0]), length(turn[1]), length(turn[2]));
    v_rest_normal = a_normal;
    v_rest_up = vec3(unit_or_zero(turn[0]).y, unit_or_zero(turn[1]).y, unit_or_zero(turn[2]).y);
    v_scale = (length(turn[0]) + length(turn[1]) + length(turn[2])) / 3.0;
#ifdef fx_has_u_rest_scale
    v_scale /= u_rest_scale;
#endif
    gl_Position = u_view_projection * world;
}
