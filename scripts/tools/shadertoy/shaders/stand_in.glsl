// What the generators of stand-ins share.
uniform vec2 u_resolution;
uniform bool u_upright; // the picture's bottom row is at v = 0
uniform int u_seed;
uniform int u_layer; // a face or slice, from 0
uniform vec3 u_dark;
uniform vec3 u_light;

// Where this pixel is in the picture, from its bottom left.
vec2 picture_uv() {
    vec2 uv = gl_FragCoord.xy / u_resolution;
    return vec2(uv.x, u_upright ? uv.y : 1.0 - uv.y);
}

// Four independent values from 0 to 1 for a cell of a grid.
vec4 white(ivec3 cell) {
    uint h = uint(cell.x + 2053 * cell.y + 4218917 * cell.z) + 0x9e3779b9u * uint(u_seed);
    for (int i = 0; i < 3; i++) h = (h ^ h >> 15) * 0x2c1b3c6du;
    h ^= h >> 16;
    return vec4(uvec4(h, h >> 8, h >> 16, h >> 24) & 255u) / 255.0;
}

// The same, repeating after `period` cells.
vec4 tiled(vec2 cell, vec2 period, int layer) {
    return white(ivec3(cell - period * floor((cell + 0.5) / period), layer));
}

// Value noise that tiles, with `cells` across in its first octave. Its mean is 0.5.
vec4 clouds(vec2 uv, vec2 cells, int octaves) {
    vec4 sum = vec4(0.5);
    float gain = 0.6;
    for (int i = 0; i < octaves; i++) {
        vec2 cell = floor(uv * cells);
        vec2 f = smoothstep(0.0, 1.0, uv * cells - cell);
        vec4 low = mix(tiled(cell, cells, i), tiled(cell + vec2(1, 0), cells, i), f.x);
        vec4 high = mix(tiled(cell + vec2(0, 1), cells, i), tiled(cell + 1.0, cells, i), f.x);
        sum += gain * (mix(low, high, f.y) - 0.5);
        gain *= 0.7;
        cells *= 2.0;
    }
    return sum;
}
