// Gradient noise on a wrapping lattice. Red is the coarsest channel and alpha the finest.
#include "fx/internal/scatter.glsl"

in vec2 v_uv;
out vec4 color;

float corner(ivec2 cell, vec2 offset, int cells, int seed) {
    uint key = uint(cell.x % cells + 256 * (cell.y % cells) + 65536 * seed);
    float angle = float(scatter_bits(key) >> 16) * (6.2831853 / 65536.0);
    return dot(vec2(cos(angle), sin(angle)), offset);
}

float octave(int cells, int seed) {
    // Each lattice is shifted, or all would be zero at the same points.
    vec2 p = v_uv * float(cells) + fract(float(seed) * vec2(0.618, 0.382));
    ivec2 cell = ivec2(p);
    vec2 f = fract(p);
    vec2 w = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float a = corner(cell, f, cells, seed);
    float b = corner(cell + ivec2(1, 0), f - vec2(1, 0), cells, seed);
    float c = corner(cell + ivec2(0, 1), f - vec2(0, 1), cells, seed);
    float d = corner(cell + ivec2(1, 1), f - vec2(1, 1), cells, seed);
    return mix(mix(a, b, w.x), mix(c, d, w.x), w.y);
}

float channel(int cells, int octaves, int seed) {
    float sum = 0.0;
    for (int i = 0; i < octaves; i++) sum += octave(cells << i, seed + i) / float(1 << i);
    return 0.5 + 0.5 * tanh(1.6 * sum); // fills 0 to 1 without flat, clipped patches
}

void main() {
    color = vec4(channel(4, 4, 10), channel(8, 2, 20), channel(16, 2, 30), channel(32, 1, 40));
}
