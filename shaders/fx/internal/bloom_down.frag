// Shrinks a picture: the dual filter's way down (Bjorge, 2015).
in vec2 v_uv;
uniform sampler2D u_source;
out vec4 color;

void main() {
    vec2 d = 1.0 / vec2(textureSize(u_source, 0));
    vec3 sum = texture(u_source, v_uv + d).rgb + texture(u_source, v_uv - d).rgb;
    d.x = -d.x;
    sum += texture(u_source, v_uv + d).rgb + texture(u_source, v_uv - d).rgb;
#ifdef FIRST
    // To a quarter of the size, these four taps weigh all 16 pixels alike, so that nothing flickers.
    color = vec4(clamp(sum / 4.0, 0.0, 6e4), 1.0);
#else
    color = vec4((sum + 4.0 * texture(u_source, v_uv).rgb) / 8.0, 1.0);
#endif
}
