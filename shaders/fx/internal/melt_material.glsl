// Melts a `Material`: it stays as it is below the front, and takes the melt's look towards it.
#include "fx/internal/melt_looks.glsl"
#include "fx/internal/melt_palette.glsl"
#include "fx/material.glsl"

// Returns false where nothing of the model is left.
bool melt_material(inout Material m, inout vec3 smooth_normal, vec3 eye) {
    Melting melting = melting_at(m.position, eye);
    float cap = melt_cap_share();
    melting.liquid = cap * u_melt_heat;
    vec3 cap_normal = normalize(v_cap_normal);
    smooth_normal = normalize(mix(smooth_normal, cap_normal, cap * 0.999));

    // Layers of the model lie on each other in the cap, so its colour depends on place alone.
    float reach = length(v_local.xz * u_melt_unit / u_melt_extent);
    float inward = 1.0 - smoothstep(0.0, 0.9, reach);
    float level = (v_local.y * u_melt_unit) / u_melt_top + 0.2 * inward * cap;
    vec3 mixed = u_melt_color * melt_palette(v_local.xz, level, cap * (0.5 + inward));
    Surface surface = lighting_surface(m.position, smooth_normal, mix(m.color.rgb, mixed, cap));
    vec3 glow = melt_look(surface, melting).rgb;

    float molten = max(melt_band(melting.depth, MOLTEN_BANDS * BAND) * u_melt_heat, cap);
    m.color = mix(m.color, vec4(surface.albedo, 1.0), vec4(vec3(molten), cap));
    m.normal = normalize(mix(m.normal, smooth_normal, molten));
    m.metallic = mix(m.metallic, surface.metallic, molten);
    m.roughness = mix(m.roughness, surface.roughness, molten);
    m.emission = mix(m.emission, glow / max(u_exposure, 1e-20), molten);
    m.occlusion = mix(m.occlusion, 1.0, molten);
#ifdef MATERIAL_LAYERED
    m.reflectance = mix(m.reflectance, vec3(0.04), molten);
    m.specular = mix(m.specular, 1.0, molten);
#endif
#if defined(MATERIAL_CLEARCOAT) || defined(MATERIAL_WET)
    m.clearcoat *= 1.0 - molten;
#endif
#ifdef MATERIAL_SHEEN
    m.sheen_color *= 1.0 - molten;
#endif
#ifdef MATERIAL_TRANSMISSION
    m.transmission *= 1.0 - cap;
#endif
#ifdef MATERIAL_WET
    m.wetness *= 1.0 - molten;
#endif
    return !melt_is_brim();
}
