// Shows a variable or a texture inside u_box. Stripes mark where the variable has no value.
uniform sampler2D u_values;
uniform sampler2D u_mask;
uniform bool u_masked;
uniform bool u_scalar;
uniform vec4 u_box; // pixels: left, bottom, width, height
uniform float u_gain;
out vec4 color;

vec3 shade(vec4 value) {
    // By their bits, since a driver may assume that isnan is never true.
    uvec4 bits = floatBitsToUint(value) & 0x7fffffffu;
    if (any(greaterThan(bits, uvec4(0x7f800000u)))) return vec3(1.0, 0.0, 1.0);
    if (any(equal(bits, uvec4(0x7f800000u)))) return vec3(0.0, 1.0, 1.0);
    if (!u_scalar) return abs(value.rgb) * u_gain;
    return abs(value.r) * u_gain * (value.r < 0.0 ? vec3(1.0, 0.25, 0.1) : vec3(1.0));
}

void main() {
    vec2 size = vec2(textureSize(u_values, 0));
    vec2 uv = (gl_FragCoord.xy - u_box.xy) / max(u_box.zw, 1.0);
    ivec2 texel = ivec2(clamp(uv * size, vec2(0.0), size - 1.0));
    bool known = all(equal(uv, clamp(uv, 0.0, 1.0)));
    if (u_masked) known = known && texelFetch(u_mask, texel, 0).a > 0.0;
    float stripe = step(8.0, mod(gl_FragCoord.x + gl_FragCoord.y, 16.0));
    vec3 unknown = vec3(0.07, 0.08, 0.11) + 0.03 * stripe;
    color = vec4(known ? shade(texelFetch(u_values, texel, 0)) : unknown, 1.0);
}
