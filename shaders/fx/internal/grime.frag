// Draws the noise that weathers everything: blotches, runs, fine mottling and cracks.
#include "fx/tiling_noise.glsl"

in vec2 v_uv;
out vec4 color;

// The distance to the nearest border between cells, which is where asphalt cracks.
float from_crack(vec2 uv) {
    const float CELLS = 6.0;
    vec2 place = fract(uv) * CELLS;
    float first = 9.0, second = 9.0;
    for (int i = 0; i < 9; i++) {
        vec2 cell = floor(place) + vec2(i % 3 - 1, i / 3 - 1);
        float away = distance(place, cell + tiling_hash(ivec2(mod(cell + 0.5, CELLS)), 2).xy);
        second = min(second, max(first, away));
        first = min(first, away);
    }
    return second - first;
}

void main() {
    vec4 blotches = tiling_fractal(v_uv, vec2(4.0), 7, 0.68, 1);
    float runs = tiling_fractal(v_uv, vec2(40.0, 3.0), 4, 0.7, 20).x;
    float mottling = tiling_fractal(v_uv, vec2(24.0), 4, 0.8, 30).x;
    color = vec4(blotches.x, runs, mottling, 4.0 * from_crack(v_uv + 0.06 * blotches.yz));
}
