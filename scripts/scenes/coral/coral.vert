// Raises the mesh where coral has grown.
#include "growth.glsl"

uniform mat4 u_view_projection;
in vec3 a_position, a_normal;
in mat4 a_model;
centroid out vec3 v_point, v_normal, v_position;
flat out mat3 v_turn;

void main() {
    vec3 raised = a_position + a_normal * growth(a_position) * RELIEF / float(u_cells);
    v_point = a_position;
    v_normal = a_normal;
    v_turn = mat3(a_model);
    v_position = (a_model * vec4(raised, 1.0)).xyz;
    gl_Position = u_view_projection * vec4(v_position, 1.0);
}
