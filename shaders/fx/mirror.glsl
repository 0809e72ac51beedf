// Planar reflection in a level surface. Its uniforms come from `fx.mirror`.

uniform sampler2D u_mirror;
uniform sampler2D u_mirror_streaks;
uniform mat4 u_mirror_matrix; // from the world to the mirror's clip space
uniform float u_mirror_level;
uniform float u_mirror_roughness;

// What a reflected ray meets, as it was drawn, for a perceptual `roughness`. Alpha says how far to
// trust it: it falls to 0 for rays that leave the frame, and for surfaces far from the plane.
vec4 mirror_sample(vec3 position, vec3 direction, float roughness) {
    // What a ray meets is taken to be this far off. That sets how much a ripple bends the image,
    // and changes nothing on the mirror's own plane.
    const float REACH_M = 5.0;
    vec4 clip = u_mirror_matrix * vec4(position + direction * REACH_M, 1.0);
    vec2 ndc = clip.xy / max(clip.w, 1e-3);
    vec2 uv = ndc * 0.5 + 0.5;

    float blur = roughness * roughness / (u_mirror_roughness * u_mirror_roughness);
    blur = smoothstep(0.05, 0.8, blur);
    vec3 seen = vec3(0.0);
    if (blur < 1.0) seen += textureLod(u_mirror, uv, 0.0).rgb * (1.0 - blur);
    if (blur > 0.0) seen += textureLod(u_mirror_streaks, uv, 0.0).rgb * blur;
    float framed = 1.0 - smoothstep(1.05, 1.5, max(abs(ndc.x), abs(ndc.y)));
    float level = 1.0 - smoothstep(0.3, 0.6, abs(position.y - u_mirror_level));
    return vec4(seen, framed * level);
}
