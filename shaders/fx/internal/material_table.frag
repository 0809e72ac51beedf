// Integrates the lobes over all directions of light, into the table of `lobes_albedo`.
#include "fx/internal/material_lobes.glsl"

uniform int u_samples; // a uniform, so that the loop is not unrolled
out vec4 albedo;

void main() {
    vec2 place = floor(gl_FragCoord.xy) / (LOBES_TABLE_SIZE - 1.0);
    float n_v = max(place.x * place.x, 1e-3), alpha = max(place.y * place.y, 2e-3);
    vec3 to_eye = vec3(sqrt(1.0 - n_v * n_v), 0.0, n_v), sum = vec3(0.0);
    vec3 stretched = normalize(to_eye * vec3(alpha, alpha, 1.0));
    float unmasked = 2.0 * n_v / (n_v + sqrt(n_v * n_v * (1.0 - alpha * alpha) + alpha * alpha));
    for (int i = 0; i < u_samples; i++) {
        float share = (float(i) + 0.5) / float(u_samples);
        float turn = 2.0 * BRDF_PI * fract(0.618034 * float(i));
        vec2 around = vec2(cos(turn), sin(turn));

        // The facets that the eye sees are a spherical cap (Dupuy and Benyoub, 2023).
        float z = mix(-stretched.z, 1.0, share);
        vec3 cap = vec3(around * sqrt(max(1.0 - z * z, 0.0)), z);
        vec3 facet = normalize((cap + stretched) * vec3(alpha, alpha, 1.0));
        float n_l = max(reflect(-to_eye, facet).z, 0.0);
        float mirrored = 4.0 * n_l * n_v * lobes_visibility(n_l, n_v, alpha) / unmasked;
        float grazing = brdf_fresnel(vec3(0.0), dot(to_eye, facet)).x;
        sum.xy += mirrored * vec2(1.0 - grazing, grazing);

        float rise = share * share; // sheen lies near the horizon
        vec3 to_light = vec3(around * sqrt(1.0 - rise * rise), rise);
        sum.z +=
            4.0 * BRDF_PI * share * lobes_sheen(vec3(0.0, 0.0, 1.0), to_eye, to_light, place.y);
    }
    albedo = vec4(sum / float(u_samples), 1.0);
}
