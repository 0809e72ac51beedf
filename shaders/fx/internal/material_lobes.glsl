// The lobes of the layered material, and the table of how much light each sends back in all.
// `alpha` is the square of perceptual roughness.
#include "fx/brdf.glsl"

const float LOBES_TABLE_SIZE = 32.0;
const float LOBES_LEAST_SHEEN_ROUGHNESS = 0.2; // a narrower rim falls between the table's texels

// Smith's height-correlated masking, over 4 n.l n.v (Heitz, 2014).
float lobes_visibility(float n_l, float n_v, float alpha) {
    float a2 = alpha * alpha;
    float view = n_l * sqrt(n_v * n_v * (1.0 - a2) + a2);
    float light = n_v * sqrt(n_l * n_l * (1.0 - a2) + a2);
    return 0.5 / max(view + light, 1e-7);
}

// GGX times n.l, without Fresnel. `spread` is the light's angular radius, which widens the lobe.
float lobes_gloss(vec3 normal, vec3 to_eye, vec3 to_light, float roughness, float spread) {
    vec3 halfway = to_eye + to_light;
    float n_l = clamp(dot(normal, to_light), 0.0, 1.0), n_v = max(dot(normal, to_eye), 1e-3);
    float n_h2 = dot(normal, halfway) * dot(normal, halfway) / max(dot(halfway, halfway), 1e-8);
    float alpha = clamp(length(vec2(roughness * roughness, 0.5 * spread)), 2e-3, 1.0);
    float peak = alpha / (max(1.0 - n_h2, 0.0) + n_h2 * alpha * alpha);
    return n_l * peak * peak * lobes_visibility(n_l, n_v, alpha) / BRDF_PI;
}

// Fibres that stand up from the surface, times n.l: the distribution of Estevez and Kulla (2017)
// with the visibility of Neubelt and Pettineo (2013).
float lobes_sheen(vec3 normal, vec3 to_eye, vec3 to_light, float roughness) {
    vec3 halfway = to_eye + to_light;
    float n_l = clamp(dot(normal, to_light), 0.0, 1.0), n_v = max(dot(normal, to_eye), 1e-3);
    float n_h2 = dot(normal, halfway) * dot(normal, halfway) / max(dot(halfway, halfway), 1e-8);
    float rough = max(roughness, LOBES_LEAST_SHEEN_ROUGHNESS), power = 1.0 / (rough * rough);
    float fibres = (2.0 + power) * pow(max(1.0 - n_h2, 1e-6), 0.5 * power) / (2.0 * BRDF_PI);
    return n_l * fibres / (4.0 * (n_l + n_v - n_l * n_v));
}

// Of even surroundings, the gloss mirrors x times its reflectance head on plus y times that at a
// graze, and white sheen sends back z. Texels crowd towards the graze, where these change fast.
vec3 lobes_albedo(sampler2D table, float n_v, float roughness) {
    vec2 place = clamp(vec2(sqrt(max(n_v, 0.0)), roughness), 0.0, 1.0);
    return textureLod(table, (0.5 + place * (LOBES_TABLE_SIZE - 1.0)) / LOBES_TABLE_SIZE, 0.0).xyz;
}

// The roughness of what is seen through a surface: facets bend light only as far as the index of
// refraction lets them.
float lobes_blur_through(float roughness, float ior) {
    return roughness * clamp(2.0 * ior - 2.0, 0.0, 1.0);
}
