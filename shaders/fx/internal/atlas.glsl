// A grid in three dimensions, stored as its level slices side by side, so that one pass covers it
// and points can be scattered into it. A grid is its cells along x, y and z, and the slices in a
// row. Places are in cells, whose centres lie at halves. See scripts/fx/internal/atlas.lua.

// A margin of one texel keeps the neighbours of any cell inside the texture.
ivec2 atlas_origin(ivec4 grid, int slice) {
    int y = clamp(slice, 0, grid.y - 1), row = y / grid.w;
    return ivec2(y - row * grid.w, row) * grid.xz + 1;
}

ivec2 atlas_texel(ivec4 grid, ivec3 cell) {
    return atlas_origin(grid, cell.y) + clamp(cell.xz, ivec2(0), grid.xz - 1);
}

vec4 atlas_fetch(sampler2D atlas, ivec4 grid, ivec3 cell) {
    return texelFetch(atlas, atlas_texel(grid, cell), 0);
}

vec4 atlas_sample(sampler2D atlas, ivec4 grid, vec3 place) {
    vec3 inside = clamp(place, vec3(0.5), vec3(grid.xyz) - 0.5);
    int below = int(inside.y - 0.5);
    vec2 texel = 1.0 / vec2(textureSize(atlas, 0));
    return mix(textureLod(atlas, (vec2(atlas_origin(grid, below)) + inside.xz) * texel, 0.0),
               textureLod(atlas, (vec2(atlas_origin(grid, below + 1)) + inside.xz) * texel, 0.0),
               inside.y - 0.5 - float(below));
}

// The clip position of a point in an atlas's texels.
vec4 atlas_clip(vec2 texels, vec2 size) { return vec4(2.0 * texels / size - 1.0, 0.0, 1.0); }

const vec4 ATLAS_HIDDEN = vec4(2.0, 2.0, 2.0, 1.0); // outside the view
