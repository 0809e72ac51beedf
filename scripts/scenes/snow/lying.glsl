// The surface of the settled snow: on things if TOPS is defined, and otherwise on the ground.
uniform sampler2D u_tops, u_depths, u_noise;
uniform float u_side, u_fallen;

// The snow's depth, and the height of its surface.
vec2 lying(vec2 xz) {
    vec2 uv = 0.5 + xz / vec2(u_side, -u_side);
    vec2 depths = textureLod(u_depths, uv, 0.0).rg;
#ifdef TOPS
    float depth = depths.r, base = textureLod(u_tops, uv, 0.0).r;
#else
    float outside = smoothstep(0.47, 0.5, max(abs(uv.x - 0.5), abs(uv.y - 0.5)));
    float depth = mix(depths.g, u_fallen, outside), base = 0.0;
#endif
    return vec2(depth, base + depth * (0.6 + 0.8 * textureLod(u_noise, 0.11 * xz, 0.0).r));
}
