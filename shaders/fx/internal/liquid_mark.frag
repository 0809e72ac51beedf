// Marks the cells of a distance field that are inside, for `Atlas:count`.
#include "fx/internal/atlas_cell.glsl"

uniform sampler3D u_field;
out vec4 count;

void main() { count = vec4(texelFetch(u_field, this_cell(), 0).w < 0.0 ? 1.0 : 0.0); }
