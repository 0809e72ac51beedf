// GLSL ES 3.00's packing functions, which desktop GLSL 3.30 lacks.

uint rb_pair(uvec2 halves) { return (halves.x & 0xffffu) | halves.y << 16; }

uint rb_pack_unorm(vec2 v) { return rb_pair(uvec2(round(clamp(v, 0.0, 1.0) * 65535.0))); }

uint rb_pack_snorm(vec2 v) { return rb_pair(uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0)))); }

vec2 rb_unpack_unorm(uint bits) { return vec2(bits & 0xffffu, bits >> 16) / 65535.0; }

vec2 rb_unpack_snorm(uint bits) { return max(vec2(ivec2(bits << 16, bits) >> 16) / 32767.0, -1.0); }

// Rounds to the nearest, ties to even. The exponents' biases, 127 and 15, differ by 112.
uint rb_to_half(float value) {
    uint bits = floatBitsToUint(value);
    uint negative = bits >> 16 & 0x8000u;
    uint magnitude = bits & 0x7fffffffu;
    if (magnitude > 0x7f800000u) return negative | 0x7e00u;
    if (magnitude < 113u << 23) return negative | uint(roundEven(abs(value) * 16777216.0));
    uint rounded = magnitude - (112u << 23) + 0xfffu + (magnitude >> 13 & 1u);
    return negative | min(rounded >> 13, 0x7c00u);
}

float rb_from_half(uint bits) {
    uint magnitude = bits & 0x7fffu;
    uint wide = (magnitude << 13) + ((magnitude >= 0x7c00u ? 224u : 112u) << 23);
    if (magnitude < 0x400u) wide = floatBitsToUint(float(magnitude) / 16777216.0);
    return uintBitsToFloat(wide | (bits & 0x8000u) << 16);
}

uint rb_pack_half(vec2 v) { return rb_pair(uvec2(rb_to_half(v.x), rb_to_half(v.y))); }

vec2 rb_unpack_half(uint bits) { return vec2(rb_from_half(bits), rb_from_half(bits >> 16)); }
