// The light of `fx.lighting` from as few lookups as will do, for low quality and for reflections.
// It works in both stages.
#include "fx/lighting.glsl"

// Whether lamp `i`, or any after it, has light that is not baked. Test it at the end of a loop:
// llvmpipe runs the rest of a body once more after a test has failed.
bool quick_more_lamps(int i) {
    return i < u_lamp_count && (!lighting_lamps_baked() || (u_lamps_unbaked >> uint(i)) != 0u);
}

// One lookup in a tile of the shadow atlas.
float quick_shadow(int tile, vec3 lifted) {
#ifdef LIGHTING_SIMPLE
    return 1.0;
#else
    vec4 clip = u_shadow_matrix[tile] * vec4(lifted, 1.0);
    vec3 place = clip.xyz / max(clip.w, 1e-4);
    float inside = clamp(8.0 * (1.0 - max(abs(place.x), abs(place.y))), 0.0, 1.0);
    return mix(1.0, shadows_tap(tile, min(0.5 + 0.5 * place, 1.0)), clip.w > 0.0 ? inside : 0.0);
#endif
}

// The sun's irradiance on a surface that faces it, in the shadow of one with this `normal`.
vec3 quick_sun(vec3 position, vec3 normal) {
#ifndef LIGHTING_SIMPLE
    float lit = quick_shadow(0, position + normal * u_shadow_key_blur.y);
    if (u_shadow_key == SHADOWS_SUN) return u_sun_irradiance * lit;
#endif
    return u_sun_irradiance;
}

// The same for lamp `i`. It is zero if that light is baked, or if there is no such lamp.
vec3 quick_lamp(int i, vec3 position, vec3 normal, out vec3 to_lamp) {
    vec3 irradiance = lighting_lamp(i, position, to_lamp);
#ifndef LIGHTING_SIMPLE
    int tile = int(u_lamp_intensity[i].w);
    float lift = 7.0 * u_shadow_texel * distance(position, u_lamp_position[i].xyz);
    float lit = quick_shadow(tile, position + normal * lift);
    if (tile != 0) irradiance *= lit;
#endif
    return irradiance * (i < u_lamp_count ? lighting_lamp_matt(i) : 0.0);
}

// What a white matt surface sends back of the sun and of the lamps that are not baked.
vec3 quick_matt(vec3 position, vec3 normal) {
    vec3 sum = quick_sun(position, normal) * max(dot(normal, u_sun_direction), 0.0), to_lamp;
#ifndef QUICK_NO_LAMPS
    int i = 0;
    do {
        vec3 irradiance = quick_lamp(i, position, normal, to_lamp);
        sum += irradiance * max(dot(normal, to_lamp), 0.0);
    } while (quick_more_lamps(++i));
#endif
#ifndef QUICK_NO_LOCAL_LAMPS
    sum += lighting_local_irradiance(position, normal);
#endif
    return sum / BRDF_PI;
}

struct QuickLobe {
    vec3 normal, to_eye, head_on;
    float roughness;
};

// Radiance per unit of irradiance, from the body and the lobe.
vec3 quick_reflect(vec3 body, vec3 normal, QuickLobe lobe, vec3 to_light, float spread) {
    vec3 light = body * (max(dot(normal, to_light), 0.0) / BRDF_PI);
    return light +
           brdf_gloss(lobe.normal, lobe.to_eye, to_light, lobe.roughness, spread) *
               brdf_fresnel(lobe.head_on, sqrt(max(0.5 + 0.5 * dot(lobe.to_eye, to_light), 0.0)));
}
