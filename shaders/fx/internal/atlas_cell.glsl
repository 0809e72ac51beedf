// The fragment side of atlas_slice.vert: a fragment is a cell.
#include "fx/internal/atlas.glsl"

const ivec3 O = ivec3(0), X = ivec3(1, 0, 0), Y = ivec3(0, 1, 0), Z = ivec3(0, 0, 1);

uniform ivec4 u_grid;
flat in ivec3 v_slice;
flat in ivec4 v_beside;

ivec3 this_cell() { return ivec3(ivec2(gl_FragCoord.xy) - v_slice.xy, v_slice.z).xzy; }

// At most one cell away on each axis. Past the grid's sides it reads another slice.
vec4 near(sampler2D atlas, ivec3 by) {
    ivec2 slice = by.y < 0 ? v_beside.xy : by.y > 0 ? v_beside.zw : ivec2(0);
    return texelFetch(atlas, ivec2(gl_FragCoord.xy) + slice + by.xz, 0);
}
