// Adds up a grid, an axis at a time: with ROWS, each row of cells along x, and otherwise each row
// of the last result, as a column.
#include "fx/internal/atlas.glsl"

uniform ivec4 u_grid;
uniform sampler2D u_atlas, u_extents;
out vec4 sum;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
#ifdef ROWS
    ivec4 extent = ivec4(texelFetch(u_extents, ivec2(at.y, 0), 0));
    if (at.x < extent.y || at.x >= extent.w) extent.z = 0;
    ivec2 start = atlas_origin(u_grid, at.y) + ivec2(0, at.x), span = extent.xz;
#else
    ivec2 start = ivec2(0, at.x), span = ivec2(0, textureSize(u_atlas, 0).x);
#endif
    sum = vec4(0.0);
    for (int x = span.x; x < span.y; x++) sum += texelFetch(u_atlas, start + ivec2(x, 0), 0);
}
