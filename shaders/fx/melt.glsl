// Melting: whatever stands above a sinking front is pressed down onto it. See also fx.melt.

// The classic melt, in object space. The noise's green, 0 to 1, roughens the cut at `height`, and
// slides along x as that sinks, which makes the surface wobble.
vec3 melt_classic(vec3 position, float height, sampler2D noise) {
    float lump = textureLod(noise, 0.1 * vec2(position.x + height, position.z), 0.0).g;
    return vec3(position.x, min(position.y, height + lump), position.z);
}

// The classic melt as a lesson builds it up: 1 flattens everything, 2 only what is above `height`,
// 3 adds noise, and 4 is `melt_classic`.
vec3 melt_classic_stage(vec3 position, float height, sampler2D noise, int stage) {
    if (stage >= 4) return melt_classic(position, height, noise);
    float lump = stage == 3 ? textureLod(noise, 0.1 * position.xz, 0.0).g : 0.0;
    return vec3(position.x, stage <= 1 ? height : min(position.y, height + lump), position.z);
}

// The lesser of `y` and `front`, with the edge between them rounded over about `rounding`.
float melt_clamp(float y, float front, float rounding) {
    return 0.5 * (y + front - length(vec2(y - front, rounding)));
}

// The normal of the front itself, given its rise along x and z.
vec3 melt_cap_normal(vec2 slope) { return normalize(vec3(-slope.x, 1.0, -slope.y)); }

// The normal after `melt_clamp`. `excess` is the unclamped y less the front's height.
vec3 melt_normal(vec3 normal, float excess, vec2 slope, float rounding) {
    // Well above the front, walls have collapsed to nothing and only the cap is left.
    if (excess >= 3.0 * rounding) return melt_cap_normal(slope);
    float kept = 0.5 - 0.5 * excess / max(length(vec2(excess, rounding)), 1e-20);
    vec2 sideways = kept * normal.xz - (1.0 - kept) * slope * normal.y;
    return normalize(vec3(sideways.x, normal.y, sideways.y));
}

// How hot a point is at `depth` below the front: 1 on it, and 1/e at `width` below.
float melt_band(float depth, float width) {
    float d = max(depth, 0.0) / width;
    return exp(-d * d);
}

// The glow of something at `heat`, in linear light: black at 0, then red, orange and yellow at 1.
vec3 melt_glow(float heat) {
    float square = heat * heat;
    return vec3(square, 0.24 * square * square, 0.02 * square * square * square * square);
}
