// Simulated waves, by world x and z. Its uniforms come from `fx.echoes`.

uniform sampler2D u_echoes;
uniform vec4 u_echoes_area; // the least x and z, then the size

// The waves, in either stage. xy is the slope along x and z, and z the height in metres.
vec3 echoes_surface(vec2 xz) {
    vec2 uv = (xz - u_echoes_area.xy) / u_echoes_area.zw;
    if (max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5) return vec3(0.0);
    vec3 reach = vec3(0.5 / vec2(textureSize(u_echoes, 0)), 0.0);
    vec2 ahead = vec2(textureLod(u_echoes, uv + reach.xz, 0.0).r,
                      textureLod(u_echoes, uv + reach.zy, 0.0).r);
    vec2 behind = vec2(textureLod(u_echoes, uv - reach.xz, 0.0).r,
                       textureLod(u_echoes, uv - reach.zy, 0.0).r);
    vec2 slope = (ahead - behind) / (2.0 * reach.xy * u_echoes_area.zw);
    return vec3(slope, dot(ahead + behind, vec2(0.25)));
}
