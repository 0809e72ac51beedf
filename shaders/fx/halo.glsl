// The glow of mist around a lamp: light scattered once, evenly, along a ray (Sun et al., 2005).
// A ray of `length_m` passes the lamp at `miss_m`, nearest after `nearest_m`. Multiply a result by
// the lamp's intensity and by the transmittance from the lamp to the eye, to get radiance.

// For a bare lamp, which shines equally all round.
float halo_bare(float extinction_per_m, float miss_m, float nearest_m, float length_m) {
    // The angle that the ray spans, seen from the lamp.
    float swept = atan(miss_m * length_m, miss_m * miss_m + nearest_m * (nearest_m - length_m));
    return extinction_per_m * swept / (12.566371 * miss_m);
}

// For a hooded lamp, whose intensity falls as the cosine from its axis. The ray's nearest point
// lies `below_m` along that axis, and the ray gains `descent` metres along it for each of its own.
float halo_hooded(float extinction_per_m, float miss_m, float nearest_m, float length_m,
                  float below_m, float descent) {
    // The ends of the lit part of the ray, measured from the nearest point.
    vec2 ends = vec2(0.0, length_m) - nearest_m;
    float crossing = -below_m / (descent >= 0.0 ? max(descent, 1e-6) : min(descent, -1e-6));
    ends = descent >= 0.0 ? max(ends, crossing) : min(ends, crossing);
    ends = clamp(ends, -1e4, 1e4);
    vec2 sums =
        (below_m * ends / (miss_m * miss_m) - descent) / sqrt(miss_m * miss_m + ends * ends);
    return extinction_per_m * max(sums.y - sums.x, 0.0) / 12.566371;
}
