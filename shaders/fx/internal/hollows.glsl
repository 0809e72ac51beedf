// The dips in the ground of `fx.ground` that its mesh lacks.
#include "fx/tiling_noise.glsl"

// How much higher the ground stands if its puddles cover `puddles` of it, and not half.
float hollows_lift(float puddles) { return 0.03 * (0.5 - puddles); }

// How far the ground stands above its puddles, in metres, if they cover `puddles` of it. One lies
// just in front of the origin, where it reflects what stands there.
float hollows_height(vec2 xz, float puddles) {
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    float first = tiling_noise(xz / 96.0 + vec2(0.513, 0.497), vec2(32.0), 17).x;
    float second = tiling_noise(TURN * xz / 59.0, vec2(48.0), 4).x;
    return 0.016 * (2.2 * (first - 0.5) + 0.9 * (second - 0.5)) + hollows_lift(puddles);
}
