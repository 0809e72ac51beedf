// Draws the sky's cloud map.
#include "fx/tiling_noise.glsl"

in vec2 v_uv;
out vec4 color;

void main() {
    vec2 swirl = tiling_noise(v_uv, vec2(7.0), 11).xy;
    color = tiling_fractal(v_uv + 0.05 * swirl, vec2(5.0), 5, 0.55, 1);
}
