// The classic (short, non-physical) impact wave: a sine of the squared distance from an impact. See
// also fx.wave.

// The wave's height at `xz` and time `t`. `offset` = -2 * impact centres it on an impact, and a
// negative `speed` runs outward.
float wave_classic(vec2 xz, vec2 offset, float t, float scale, float speed, float frequency) {
    return scale * sin(3.0 * t * speed * frequency + dot(xz, xz) + dot(xz, offset));
}

// What one impact (x, z, wave, distance) adds to both y and normal.z: nothing beyond its distance.
float wave_impact(vec2 xz, vec4 impact, float t, float scale, float speed, float frequency) {
    if (distance(xz, impact.xy) >= impact.w) return 0.0;
    return wave_classic(xz, -2.0 * impact.xy, t, scale, speed, frequency) * impact.z;
}
