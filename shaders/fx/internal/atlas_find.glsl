// Numbers the items of a grid whose alpha says how many each cell holds. See `Atlas:count`.
#include "fx/internal/atlas.glsl"

uniform sampler2D u_counts, u_rows, u_row_sums, u_slice_sums;

int atlas_total(ivec4 grid) { return int(texelFetch(u_slice_sums, ivec2(grid.y - 1, 0), 0).z); }

// The first of `size` running sums above `item`, from which it takes the sum before.
int atlas_search(sampler2D sums, int line, int size, inout int item) {
    int low = 0, high = size - 1, before = 0;
    while (low < high) {
        int middle = (low + high) / 2, sum = int(texelFetch(sums, ivec2(middle, line), 0).z);
        if (sum > item) {
            high = middle;
        } else {
            low = middle + 1;
            before = sum;
        }
    }
    item -= before;
    return low;
}

// The cell of an item below the total, and which of that cell's it is.
ivec4 atlas_find(ivec4 grid, int item) {
    int y = atlas_search(u_slice_sums, 0, grid.y, item);
    int z = atlas_search(u_row_sums, y, grid.z, item);
    ivec2 row = ivec2(texelFetch(u_rows, ivec2(z, y), 0).xy), start = atlas_origin(grid, y);
    int x = row.x;
    for (; x < row.y - 1; x++) {
        int held = int(texelFetch(u_counts, start + ivec2(x, z), 0).a);
        if (item < held) break;
        item -= held;
    }
    return ivec4(x, y, z, item);
}
