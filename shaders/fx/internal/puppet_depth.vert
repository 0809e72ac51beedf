// The outline of a puppet.
#include "puppet_bones.glsl"

void main() { gl_Position = u_view_projection * (puppet_matrix() * vec4(a_position, 1.0)); }
