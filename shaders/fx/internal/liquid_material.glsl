// Gives a `Material` the look of a liquid, as far as it has worn. A melting model and its melt both
// end at this look, so that one can take over from the other unseen.
#include "fx/lighting.glsl"
#include "fx/material.glsl"
#include "fx/melt.glsl"
#include "fx/noise.glsl"

in vec4 v_liquid; // see liquid_outputs.glsl
in vec3 v_tint;
uniform float u_liquid_depth; // metres of it that give light its colour

// Light that has come through from behind, or crept around the side.
vec3 liquid_backlight(vec3 position, vec3 inward) {
    float sun = 0.5 - 0.5 * dot(inward, u_sun_direction);
    vec3 light = u_sun_irradiance * (sun * sun);
    for (int i = 0; i < min(u_lamp_count, 4); i++) {
        vec3 to_lamp, irradiance = lighting_lamp(i, position, to_lamp);
        float behind = 0.5 - 0.5 * dot(inward, to_lamp);
        light += irradiance * (behind * behind);
    }
    return light / BRDF_PI + 0.5 * (u_sky_zenith + u_sky_ground);
}

// Returns false where nothing of it shows.
bool melt_material(inout Material m, inout vec3 smooth_normal, vec3 eye) {
    // Multisampling shades a small triangle from outside it, where these run out of range.
    float heat = clamp(v_liquid.x, 0.0, 4.0), thickness = max(v_liquid.z, 0.0);
    float depths = thickness / u_liquid_depth;
    float worn = smoothstep(0.0, 0.45, v_liquid.y), molten = smoothstep(0.55, 1.0, heat);
#ifdef LIQUID_THROUGHOUT
    worn = 1.0;
#endif
    vec3 to_eye = normalize(eye - m.position), color = clamp(v_tint, 1e-4, 1.0), glow = vec3(0.0);
    float facing = clamp(dot(smooth_normal, to_eye), 0.0, 1.0), metallic = 0.0;
#if defined(LIQUID_METAL)
    // Oxide gathers in dark plates as it cools, and the glow lasts longest in the seams between.
    // They are fixed in space, so they show only once it has all but stopped.
    vec3 grain = noise_vector(m.position * (0.9 / u_liquid_depth));
    float fine = noise_smooth(m.position * (2.6 / u_liquid_depth) + grain);
    float plates =
        smoothstep(0.0, 0.35, abs(grain.x + 0.35 * fine)) * (1.0 - smoothstep(0.7, 0.97, heat));
    float bright = (heat - 0.42) * (1.1 + 0.04 * grain.y) * (1.0 - 0.7 * plates);
    glow = 5.0 * melt_glow(clamp(bright * (0.7 + 0.35 * facing), 0.0, 1.15));
    m.emission += glow / max(u_exposure, 1e-20); // also before it wears
    float roughness = mix(0.3 + 0.08 * fine, 0.14 + 0.25 * plates, molten);
    color *= mix(0.8, 0.3, smoothstep(0.3, 0.8, heat));
    metallic = 1.0;
#elif defined(LIQUID_CLEAR)
    // Light that is mirrored inside comes out near the outline, and a little is scattered.
    float roughness = 0.03, edge = (1.0 - facing) * (1.0 - facing);
    float haze = 0.12 * (1.0 - exp(-depths)) + 0.22 * edge * edge;
#ifdef LIQUID_FROSTS
    vec3 within = m.position + refract(-to_eye, smooth_normal, 0.76) * (0.4 * thickness);
    vec3 flaws = noise_vector(within * (4.0 / u_liquid_depth));
    float frozen = 1.0 - smoothstep(0.8, 1.1, heat);
    float cracks = (1.0 - smoothstep(0.0, 0.07, abs(flaws.x))) * max(flaws.y + 0.3, 0.0);
    haze += frozen * (0.13 + 0.1 * flaws.z + 0.4 * cracks + 0.6 * edge);
    roughness += 0.15 * (1.0 - smoothstep(0.1, 0.7, heat));
#endif
    glow = haze * color * color *
           liquid_backlight(m.position, normalize(to_eye + 0.5 * smooth_normal));
#else
    // Light wanders far in wax, and comes out the more coloured the farther it has gone.
    float roughness = mix(0.36, 0.1, molten), thin = exp(-0.5 * depths) + 0.3 * (1.0 - facing);
    glow =
        color * sqrt(color) * liquid_backlight(m.position, normalize(to_eye + 0.5 * smooth_normal));
    glow *= 0.06 + 0.45 * thin;
    color *= 0.85;
#endif

#if defined(LIQUID_CLEAR) && defined(MATERIAL_TRANSMISSION)
    m.transmission = mix(m.transmission, 1.0, worn);
    m.thickness = mix(m.thickness, thickness, worn);
    m.absorption = mix(m.absorption, -log(color) / u_liquid_depth, worn);
    color = vec3(1.0);
#elif defined(MATERIAL_TRANSMISSION)
    m.transmission *= 1.0 - worn;
#endif
    m.color = mix(m.color, vec4(color, 1.0), worn);
    m.normal = normalize(mix(m.normal, smooth_normal, worn));
    m.metallic = mix(m.metallic, metallic, worn);
    m.roughness = mix(m.roughness, roughness, worn);
    m.emission = mix(m.emission, glow / max(u_exposure, 1e-20), worn);
    m.occlusion = mix(m.occlusion, 1.0, worn);
#if defined(MATERIAL_CLEARCOAT) || defined(MATERIAL_WET)
    m.clearcoat *= 1.0 - worn;
#endif
#ifdef MATERIAL_SHEEN
    m.sheen_color *= 1.0 - worn;
#endif
#ifdef MATERIAL_WET
    m.wetness *= 1.0 - worn;
#endif
    return v_liquid.w >= 0.0;
}
