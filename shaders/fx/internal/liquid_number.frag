// For each marked cell of a lattice, its centre and the number of its particle, from 1.
#include "fx/internal/atlas_cell.glsl"
#include "fx/internal/atlas_find.glsl"

out vec4 point;

void main() {
    ivec3 cell = this_cell();
    point = vec4(0.0);
    if (near(u_counts, O).a == 0.0) return;
    float number = 0.0;
    if (cell.y > 0) number += texelFetch(u_slice_sums, ivec2(cell.y - 1, 0), 0).z;
    if (cell.z > 0) number += texelFetch(u_row_sums, ivec2(cell.z - 1, cell.y), 0).z;
    for (int x = 0; x <= cell.x; x++)
        number += texelFetch(u_counts, v_slice.xy + ivec2(x, cell.z), 0).a;
    point = vec4(vec3(cell) + 0.5, number);
}
