// Triangular dither, which turns the bands of an 8-bit picture into faint, even grain.

// `color` on one of 256 steps, for the last write. `pixel` is `gl_FragCoord.xy`. It rounds here,
// since not every GPU stores the nearest step.
vec3 dither(vec3 color, vec2 pixel) {
    uvec2 bits = floatBitsToUint(pixel + 32768.0) >> 8u; // cheaper than converting
    uint h = bits.x * 0x9e3779b1u + bits.y * 0x85ebca77u;
    h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
    h = (h ^ (h >> 13u)) * 0x297a2d39u;
    h ^= h >> 16u;
    float noise = float(int(h & 0xffffu) - int(h >> 16u)) / 65536.0;
    return floor(color * 255.0 + noise + 0.5) / 255.0;
}
