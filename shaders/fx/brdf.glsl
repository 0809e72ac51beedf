// How a rough surface reflects light: Lambert for diffuse light, GGX microfacets for specular.
// `roughness` is perceptual, from 0 to 1. Directions have length 1 and point away from the surface.

const float BRDF_PI = 3.14159265;

// Schlick's approximation of Fresnel reflectance, given the reflectance `f0` head on.
vec3 brdf_fresnel(vec3 f0, float cos_incidence) {
    float m = clamp(1.0 - cos_incidence, 0.0, 1.0);
    float m2 = m * m;
    return f0 + (1.0 - f0) * (m2 * m2 * m);
}

// The GGX lobe with Smith's masking, times n.l and without Fresnel: radiance per unit of
// irradiance. `spread` is the light's angular radius, which widens the lobe.
float brdf_gloss(vec3 normal, vec3 to_eye, vec3 to_light, float roughness, float spread) {
    vec3 halfway = to_eye + to_light;
    float n_l = clamp(dot(normal, to_light), 0.0, 1.0);
    float n_v = max(dot(normal, to_eye), 1e-3);
    // `along / whole` is (n.h)², kept apart so that one division serves for all.
    float whole = max(dot(halfway, halfway), 1e-8);
    float along = dot(normal, halfway) * dot(normal, halfway);
    float alpha = clamp(roughness * roughness + 0.5 * spread, 2e-3, 1.0);
    float peak = alpha * whole, slope = max(whole - along, 0.0) + along * alpha * alpha;
    float masking = mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    return (0.5 / BRDF_PI) * n_l * peak * peak / (slope * slope * masking);
}

// The specular reflectance under uniform surroundings. Roughness dulls the grazing rim.
vec3 brdf_mirror_share(vec3 f0, float n_v, float roughness) {
    float m = clamp(1.0 - n_v, 0.0, 1.0);
    float m2 = m * m;
    float smoothness = 1.0 - roughness;
    return f0 + max(smoothness * smoothness - f0, 0.0) * (m2 * m2 * m);
}
