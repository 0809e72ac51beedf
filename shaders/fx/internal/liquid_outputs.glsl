// The outputs of a vertex stage that `fx.material` and liquid_material.glsl read.
in mat4 a_model;
uniform mat4 u_view_projection;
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
out vec4 v_liquid; // heat, wear, thickness in metres, and how much of it shows
out vec3 v_tint;

void place_vertex(vec3 position, vec3 normal, vec3 rest, vec3 rest_normal) {
    mat3 turn = mat3(a_model);
    v_position = (a_model * vec4(position, 1.0)).xyz;
    v_normal = turn * normal;
    v_normal *= inversesqrt(max(dot(v_normal, v_normal), 1e-30));
    v_scale = length(turn[1]);
    v_rest_position = rest * v_scale;
    v_rest_normal = rest_normal;
    v_rest_up = vec3(turn[0].y, turn[1].y, turn[2].y) / max(v_scale, 1e-20);
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
