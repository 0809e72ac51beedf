// The fragment side of atlas_slice.vert: a fragment is a cell.
#include "fx/internal/atlas.glsl"

const ivec3 O = ivec3(0), X = ivec3(1, 0, 0), Y = ivec3(0, 1, 0), Z = ivec3(0, 0, 1);

uniform ivec4 u_grid;
flat in ivec3 v_slice;
flat in ivec4 v_beside;
flat in ivec4 v_extent;

ivec3 this_cell() { return ivec3(ivec2(gl_FragCoord.xy) - v_slice.xy, v_slice.z).xzy; }

// Whether a neighbour along x or z lies outside the pass, and may hold what an earlier one left.
bool is_rim() {
    ivec2 cell = this_cell().xz;
    return any(equal(ivec4(cell, cell + 1), v_extent));
}

// At most one cell away on each axis. Past the grid's sides it reads another slice.
vec4 near(sampler2D atlas, ivec3 by) {
    ivec2 slice = by.y < 0 ? v_beside.xy : by.y > 0 ? v_beside.zw : ivec2(0);
    return texelFetch(atlas, ivec2(gl_FragCoord.xy) + slice + by.xz, 0);
}
