// Noise that repeats, for drawing textures at load. `uv` from 0 to 1 covers one repeat.

// Four numbers from 0 to 1 for a cell.
vec4 tiling_hash(ivec2 cell, int seed) {
    uint h = uint(cell.x) * 0x9e3779b1u + uint(cell.y) * 0x85ebca77u + uint(seed) * 0xc2b2ae3du;
    h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
    h = (h ^ (h >> 12u)) * 0x297a2d39u;
    h ^= h >> 15u;
    return vec4((uvec4(h) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
}

// Four smooth noises from 0 to 1, with `cells` features across and up.
vec4 tiling_noise(vec2 uv, vec2 cells, int seed) {
    vec2 place = fract(uv) * cells, f = fract(place);
    f = f * f * (3.0 - 2.0 * f);
    ivec2 a = ivec2(place), b = ivec2(mod(floor(place) + 1.5, cells));
    return mix(mix(tiling_hash(a, seed), tiling_hash(ivec2(b.x, a.y), seed), f.x),
               mix(tiling_hash(ivec2(a.x, b.y), seed), tiling_hash(b, seed), f.x), f.y);
}

// Octaves of `tiling_noise`, each `gain` times as strong as the last, around 0.5.
vec4 tiling_fractal(vec2 uv, vec2 cells, int octaves, float gain, int seed) {
    vec4 sum = vec4(0.0);
    float weight = 1.0, power = 0.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * (tiling_noise(uv + 0.137 * float(i), cells, seed + i) - 0.5);
        power += weight * weight;
        weight *= gain;
        cells *= 2.0;
    }
    return 0.5 + 0.8 * sum * inversesqrt(power);
}
