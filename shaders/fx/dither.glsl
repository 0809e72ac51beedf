// Triangular dither, which turns the bands of an 8-bit image into faint, even grain.

// What to add to a pixel, from -1 to 1 steps. `pixel` is `gl_FragCoord.xy`.
float dither_noise(vec2 pixel) {
    // Steps by the plastic number's powers spread evenly in two dimensions, with no clumps.
    float even = 2.0 * fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 1.0;
    float size = 1.0 - sqrt(1.0 - abs(even));
    return even < 0.0 ? -size : size;
}

// `color` on one of 256 steps, for the last write. It rounds here, since some GPUs store values a
// few hundredths of a step too low.
vec3 dither(vec3 color, vec2 pixel) {
    return floor(color * 255.0 + (0.5 + dither_noise(pixel))) / 255.0;
}
