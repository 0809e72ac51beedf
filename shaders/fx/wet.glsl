// How a film of water changes a surface.

// The share of diffuse light that a film of water sends back down: 1 - (1 - mean Fresnel) / n².
const float WET_TRAPPED = 0.4746;

// Perceptual roughness of soaked asphalt, and of standing water.
const float WET_ROUGHNESS = 0.25;
const float PUDDLE_ROUGHNESS = 0.03;

// The albedo of a wet surface: light trapped in the film meets it again and again, so it darkens
// and saturates (Lekner and Dorf, 1988). `soaked` is wetness times porosity, from 0 to 1.
vec3 wet_albedo(vec3 albedo, float soaked) {
    return mix(albedo, albedo * (1.0 - WET_TRAPPED) / (1.0 - WET_TRAPPED * albedo), soaked);
}

// The perceptual roughness of a wet surface. A film never makes a smooth one rougher.
float wet_roughness(float roughness, float wetness) {
    return mix(roughness, min(roughness, WET_ROUGHNESS), wetness);
}

// How far a surface has become standing water: 0 at the shore, and 1 from a depth of 2 mm.
float wet_puddle(float depth_m) { return smoothstep(0.0, 0.002, depth_m); }

// The wetness of a puddle's damp rim: 1 at the shore, and 0 from 6 mm above it.
float wet_rim(float depth_m) { return smoothstep(-0.006, -0.001, depth_m); }
