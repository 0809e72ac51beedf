// Shades a `Material` with one glossy lobe for all its layers, and with one lookup of the baked
// light. It is for low quality and for reflections, and compiles in a fraction of the time.
#ifndef MATERIAL_LAYERED // so that it compiles alone
#define MATERIAL_LAYERED 1
#endif
#include "fx/internal/quick_light.glsl"
#include "fx/material.glsl"
#ifdef MATERIAL_ENVIRONMENT
#include "fx/environment.glsl"
#endif

// As `layers_shade`.
vec3 quick_shade(Material m, vec3 smooth_normal, vec3 eye, out vec3 through) {
    vec3 head_on = m.reflectance * m.specular, body = m.color.rgb * (1.0 - m.metallic);
    QuickLobe lobe = QuickLobe(m.normal, normalize(eye - m.position), head_on, m.roughness);
#if defined(MATERIAL_CLEARCOAT) || defined(MATERIAL_WET)
    float coat = m.clearcoat * (1.0 - 0.7 * m.metallic); // metal outshines its coat
    lobe.normal = normalize(mix(m.normal, m.clearcoat_normal, coat) + 1e-4 * smooth_normal);
    lobe.roughness = mix(m.roughness, m.clearcoat_roughness, coat);
    head_on += m.clearcoat * m.clearcoat_reflectance;
#endif
    lobe.head_on = mix(head_on, m.color.rgb, m.metallic);
    vec3 mirrored = brdf_mirror_share(lobe.head_on, dot(lobe.normal, lobe.to_eye), lobe.roughness);
    body *= 1.0 - mirrored;
    through = vec3(0.0);
#ifdef MATERIAL_SHEEN
    body = mix(body, m.sheen_color,
               0.15 * max(m.sheen_color.r, max(m.sheen_color.g, m.sheen_color.b)));
#endif
#ifdef MATERIAL_TRANSMISSION
    through = body * m.transmission * exp(-m.absorption * m.thickness);
    body *= 1.0 - m.transmission;
#endif

    vec3 ray = reflect(-lobe.to_eye, lobe.normal), light = vec3(0.0);
#ifdef MATERIAL_ENVIRONMENT
    vec3 matt = environment_ambient(m.normal) * u_exposure;
    vec3 around = environment_radiance(ray, lobe.roughness) * u_exposure;
#else
    vec3 matt = sky_ambient(m.normal, u_sky_zenith, u_sky_ground);
    vec3 around = lighting_sky(ray, lobe.roughness);
#ifndef LIGHTING_SIMPLE
    if (u_baked) {
        vec3 flow, mean = baked_light(m.position + smooth_normal * u_baked_cell, u_sky_zenith,
                                      u_sky_ground, flow);
        float shape = (around.g + 1e-6) / (sky_ambient(ray, u_sky_zenith, u_sky_ground).g + 1e-6);
        matt = mean * baked_facing(flow, m.normal);
        around = mean * (shape * baked_facing(flow, ray));
        // Where one baked lamp gives most of the light, it also gives a highlight.
        float focus = smoothstep(0.5, 1.0, length(flow));
        light =
            mean * (4.0 * BRDF_PI * focus) *
            quick_reflect(vec3(0.0), m.normal, lobe, normalize(flow + 1e-5), 0.5 - 0.42 * focus);
    }
#endif
#endif
    light += m.occlusion * (body * matt + mirrored * around);
    light += quick_sun(m.position, smooth_normal) *
             quick_reflect(body, m.normal, lobe, u_sun_direction, 0.02);
    int i = 0;
    do {
        vec3 to_lamp, irradiance = quick_lamp(i, m.position, smooth_normal, to_lamp);
        light += irradiance * quick_reflect(body, m.normal, lobe, to_lamp, 0.04);
    } while (quick_more_lamps(++i));
    light += body * lighting_local_irradiance(m.position, m.normal) / BRDF_PI;
    return light + m.emission * u_exposure;
}
