// Triangular dither, which turns the bands of an 8-bit picture into faint, even grain.

// What to add to a colour just before it is stored in 8 bits. `pixel` is `gl_FragCoord.xy`.
float dither(vec2 pixel) {
    uint h = uint(pixel.x) * 0x9e3779b1u + uint(pixel.y) * 0x85ebca77u;
    h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
    h = (h ^ (h >> 13u)) * 0x297a2d39u;
    h ^= h >> 16u;
    return float(int(h & 0xffffu) - int(h >> 16u)) / (65536.0 * 255.0);
}
