// Shows one layer of a texture inside u_box, or with u_probe writes one texel just as it is.
#if defined(CUBE)
uniform samplerCube u_source;
#elif defined(VOLUME)
uniform sampler3D u_source;
#else
uniform sampler2D u_source;
#endif
uniform int u_layer;
uniform bool u_probe;
uniform vec2 u_texel; // from the bottom left
uniform vec4 u_box;   // pixels: left, bottom, width, height
uniform int u_channel; // 0 shows the colour, 1 to 4 one channel, and 5 depth
uniform float u_gain;
uniform bool u_mark;
out vec4 color;

vec4 fetch(vec2 texel, vec2 size) {
#if defined(CUBE)
    // A face's first row is its top. The axes are those of the OpenGL specification.
    vec2 st = vec2(2.0, -2.0) * (texel + 0.5) / size + vec2(-1.0, 1.0);
    vec3 directions[6] = vec3[](vec3(1.0, -st.y, -st.x), vec3(-1.0, -st.y, st.x),
                                vec3(st.x, 1.0, st.y), vec3(st.x, -1.0, -st.y),
                                vec3(st.x, -st.y, 1.0), vec3(-st.x, -st.y, -1.0));
    return textureLod(u_source, directions[u_layer], 0.0);
#elif defined(VOLUME)
    return texelFetch(u_source, ivec3(texel, u_layer), 0);
#else
    return texelFetch(u_source, ivec2(texel), 0);
#endif
}

vec3 shade(vec4 value) {
    // By their bits, since a driver may assume that isnan is never true.
    uvec4 bits = floatBitsToUint(value) & 0x7fffffffu;
    if (u_mark && any(greaterThan(bits, uvec4(0x7f800000u)))) return vec3(1.0, 0.0, 1.0);
    if (u_mark && any(equal(bits, uvec4(0x7f800000u)))) return vec3(0.0, 1.0, 1.0);
    if (u_channel == 0) return value.rgb * u_gain;
    // Most of a perspective depth buffer lies just under 1.
    if (u_channel == 5) return vec3(sqrt(max(1.0 - value.r, 0.0) * 16.0 * u_gain));
    return vec3(value[u_channel - 1] * u_gain);
}

void main() {
    vec2 size = vec2(textureSize(u_source, 0).xy);
    vec2 uv = (gl_FragCoord.xy - u_box.xy) / max(u_box.zw, 1.0);
    vec4 value = fetch(u_probe ? u_texel : clamp(floor(uv * size), vec2(0.0), size - 1.0), size);
    bool inside = all(equal(uv, clamp(uv, 0.0, 1.0)));
    color = u_probe ? value : vec4(inside ? shade(value) : vec3(0.06), 1.0);
}
