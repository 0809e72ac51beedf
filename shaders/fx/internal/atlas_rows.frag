// For each row of cells along x, at (z, y): where alpha is not zero, from and up to, and its sum.
#include "fx/internal/atlas.glsl"

uniform ivec4 u_grid;
uniform sampler2D u_atlas, u_extents;
out vec4 row;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy), start = atlas_origin(u_grid, at.y) + ivec2(0, at.x);
    ivec4 extent = ivec4(0, 0, u_grid.xz);
#ifdef fx_has_u_extents
    extent = ivec4(texelFetch(u_extents, ivec2(at.y, 0), 0));
    if (at.x < extent.y || at.x >= extent.w) extent.z = 0;
#endif
    row = vec4(1e4, 0.0, 0.0, 0.0);
    for (int x = extent.x; x < extent.z; x++) {
        float held = texelFetch(u_atlas, start + ivec2(x, 0), 0).a;
        if (held > 0.0) row.xyz = vec3(min(row.x, float(x)), float(x + 1), row.z + held);
    }
}
