// Uniform fog, by the Beer-Lambert law. Colours are linear RGB.

// The share of light that crosses `distance_m` of fog.
float fog_transmittance(float distance_m, float extinction_per_m) {
    return exp(-extinction_per_m * distance_m);
}

// `color` as it is seen through `distance_m` of fog.
vec3 fog_apply(vec3 color, vec3 fog_color, float distance_m, float extinction_per_m) {
    return mix(fog_color, color, fog_transmittance(distance_m, extinction_per_m));
}
