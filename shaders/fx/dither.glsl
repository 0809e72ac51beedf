// Triangular dither, which turns the bands of an 8-bit picture into faint, even grain.

// `color` on one of 256 steps, for the last write. `pixel` is `gl_FragCoord.xy`. It rounds here,
// since not every GPU stores the nearest step.
vec3 dither(vec3 color, vec2 pixel) {
    // Steps by the plastic number's powers spread evenly in two dimensions, with no clumps.
    float even = 2.0 * fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 1.0;
    float size = 1.0 - sqrt(1.0 - abs(even));
    return floor(color * 255.0 + (0.5 + (even < 0.0 ? -size : size))) / 255.0;
}
