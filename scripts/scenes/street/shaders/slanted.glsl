// Nearly all of the street is seen at a slant, where mipmaps blur. Anisotropic filtering would mend
// that, but it takes minutes a frame without a GPU; three taps along the slant do almost as well.
vec4 slanted(sampler2D map, vec2 uv) {
#ifdef PLAIN
    return texture(map, uv);
#else
    vec2 size = vec2(textureSize(map, 0)), across = dFdx(uv), up = dFdy(uv);
    float a = length(across * size), b = length(up * size);
    vec2 apart = (a > b ? across : up) / 3.0;
    float level = log2(max(max(0.7 * min(a, b), max(a, b) / 4.0), 1.0));
    return (textureLod(map, uv - apart, level) + textureLod(map, uv, level) +
            textureLod(map, uv + apart, level)) /
           3.0;
#endif
}
