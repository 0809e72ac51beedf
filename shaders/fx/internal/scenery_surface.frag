// Walls, joinery, iron and cloth: a pattern, dirt where water runs, baked light and a wet sheen.
#include "fx/cover.glsl"
#include "scenery.glsl"

uniform sampler2D u_pattern, u_grime;
uniform float u_pattern_m;
uniform vec3 u_mortar;
uniform float u_scenery_wetness;

#ifdef PATTERN
const float GRIME_M = 9.0;
#else
const float GRIME_M = 3.0;
#endif

void main() {
    vec3 flat_normal = normalize(gl_FrontFacing ? v_normal : -v_normal), normal = flat_normal;
    vec3 albedo = v_color.rgb;
    const vec4 USUAL = vec4(0.7, 0.0, 0.0, 0.9); // for a paint with no data
    vec4 data = v_data == vec4(0.0) ? USUAL : v_data;
    float roughness = data.x, metal = data.y;
#ifdef PATTERN
    vec4 pattern = texture(u_pattern, v_uv / u_pattern_m, -1.2);
    vec3 across = normalize(vec3(normal.z, 0.0, -normal.x) + vec3(1e-3, 0.0, 0.0));
    vec2 slope = 2.0 * pattern.xy - 1.0;
    normal = normalize(normal - across * slope.x - cross(normal, across) * slope.y);
    albedo *= max(1.0 + (2.0 * pattern.z - 1.0) * vec3(1.0, 1.15, 1.0), 0.1);
    albedo = mix(albedo, u_mortar, pattern.w);
#endif

    vec2 on_wall = vec2(v_position.x + v_position.z, v_position.y + v_position.x * flat_normal.y);
    vec3 grime = texture(u_grime, on_wall / GRIME_M, -1.0).rgb;
#ifdef FLOOR
    grime.g = mix(grime.g, 0.2 * grime.b, abs(flat_normal.y)); // water leaves no runs on the level
#endif
    float stain = 1.0 - v_color.a + max(1.0 - 1.2 * v_position.y, 0.0) * 0.5;
    float dirt = data.w * smoothstep(0.35, 1.1, 0.45 * grime.r + 0.6 * grime.g + 0.55 * stain);
    albedo *= mix(vec3(1.0), vec3(0.26, 0.26, 0.22), dirt);
    albedo += 0.005 * dirt; // dust shows pale on dark paint
    albedo *= 1.0 + data.w * (0.7 * grime.r + 0.4 * grime.b - 0.45);
    // Rain clings to what faces up, and to the paths that it has stained.
    float wet = u_scenery_wetness * clamp(flat_normal.y + 1.2 * dirt, 0.0, 1.0);
#ifdef COVER
    wet *= cover_exposure(v_position + 0.4 * flat_normal);
#endif
    albedo *= 1.0 - 0.35 * wet * data.w;
    roughness = mix(roughness, min(roughness, 0.28), wet) * (0.8 + 0.4 * grime.b);

    vec3 flow;
    vec3 mean = mean_light(v_position + flat_normal * u_baked_cell, flow);
    vec3 ambient = mean * baked_facing(flow, normal);
#ifdef CLOTH
    ambient += 0.45 * lighting_ambient(v_position, -flat_normal);
#endif
    vec3 to_eye = normalize(u_camera - v_position), ray = reflect(-to_eye, normal);
    vec3 f0 = mix(vec3(0.035), albedo, metal);
    vec3 mirrored = brdf_mirror_share(f0, dot(normal, to_eye), roughness);
    // Gloss mirrors the bright strip that the light comes from, and dark walls to either side.
    float towards = max(dot(flow, ray), 0.0);
    vec3 seen = mean * (0.3 + 14.0 * towards * min(towards, 0.5));
    vec3 light = mix(albedo * (1.0 - metal) * ambient, seen, mirrored);
#ifdef NIGHT
    // Where one lamp gives most of the light, it also gives a highlight.
    float focus = smoothstep(0.5, 1.0, length(flow));
    if (focus > 0.0) {
        vec3 to_lamp = normalize(flow);
        float gloss = brdf_gloss(normal, to_eye, to_lamp, roughness, 0.5 - 0.42 * focus);
        light += mean * (4.0 * BRDF_PI * focus * gloss) *
                 brdf_fresnel(f0, sqrt(max(0.5 + 0.5 * dot(to_eye, to_lamp), 0.0)));
    }
#endif
    light += live_light(normal, albedo, metal, roughness);
    // A wall glows only at night, and only with the lamplight from a window.
#if !defined(PATTERN)
    vec3 glow = v_color.rgb;
#elif defined(NIGHT)
    vec3 glow = albedo * vec3(1.0, 0.5, 0.18);
#else
    vec3 glow = vec3(0.0);
#endif
    color = fogged(light + glow * data.z * glow_scale());
}
