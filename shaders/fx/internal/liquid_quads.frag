// Lists the crossings: a cell, and in w the axis from 1, negative if the surface faces back along
// it.
#include "fx/internal/atlas_find.glsl"

uniform ivec4 u_grid;
uniform vec2 u_resolution;
out vec4 quad;

void main() {
    int index = int(gl_FragCoord.y) * int(u_resolution.x) + int(gl_FragCoord.x);
    quad = vec4(0.0);
    if (index >= atlas_total(u_grid)) return;
    ivec4 found = atlas_find(u_grid, index);
    vec3 crossings = atlas_fetch(u_counts, u_grid, found.xyz).xyz;
    int before = int(abs(crossings.x)), two = before + int(abs(crossings.y));
    int axis = found.w < before ? 0 : found.w < two ? 1 : 2;
    quad = vec4(found.xyz, crossings[axis] * float(axis + 1));
}
