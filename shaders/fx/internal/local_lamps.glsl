// Reads the local lamps of `fx.lighting`, and the grid that `fx.internal.clusters` sorts them into.

struct LocalGrid {
    vec3 low, high; // the corners of the box that the lamps reach
    ivec3 size;     // cells, after which it wraps
    float per_metre;
    int lamps;
    int top_row;
};

struct LocalLamp {
    vec3 position;
    float range;
    vec3 intensity; // in candelas, on the axis
    float radius;
    vec4 axis; // w: 1 if hooded, 0 if bare
};

uniform sampler2D u_lighting_clusters;
uniform LocalGrid u_local_grid;

vec4 local_texel(int n) {
    return texelFetch(u_lighting_clusters, ivec2(n & 255, u_local_grid.top_row - (n >> 8)), 0);
}

int local_number(int n) {
    return int(dot(local_texel(n >> 2), vec4(equal(ivec4(n & 3), ivec4(0, 1, 2, 3)))));
}

LocalLamp local_lamp(int i) {
    vec4 place = local_texel(3 * i), light = local_texel(3 * i + 1);
    return LocalLamp(place.xyz, place.w, light.rgb, light.a, local_texel(3 * i + 2));
}

// Where the list of the lamps that reach a point starts and ends, for `local_number`.
ivec2 local_list(vec3 position) {
    vec3 inside = clamp(position, u_local_grid.low, u_local_grid.high);
    ivec3 size = u_local_grid.size;
    ivec3 cell = max(ivec3((inside - u_local_grid.low) * u_local_grid.per_metre), 0) % size;
    int n = 12 * u_local_grid.lamps + (cell.z * size.y + cell.y) * size.x + cell.x;
    return inside == position ? ivec2(local_number(n), local_number(n + 1)) : ivec2(0);
}

// The share of a lamp's light that is left at a distance: all of it nearby, and none at its range.
float local_fade(float distance_squared, float range) {
    float out_there = distance_squared / (range * range);
    float left = max(1.0 - out_there * out_there, 0.0);
    return left * left;
}
