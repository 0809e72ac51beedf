// Shades a `Material` as glTF's layers: a clear coat over sheen over gloss over the body. Each
// takes the share that it sends to the eye from those under it, so no light is made or lost.
#ifndef MATERIAL_LAYERED // so that it compiles alone
#define MATERIAL_LAYERED 1
#endif
#include "fx/internal/material_lobes.glsl"
#include "fx/lighting.glsl"
#include "fx/material.glsl"
#ifdef MATERIAL_ENVIRONMENT
#include "fx/environment.glsl"
#endif

#if defined(MATERIAL_CLEARCOAT) || defined(MATERIAL_WET)
#define LAYERS_COATED 1
#endif

uniform sampler2D u_lobes_table;

const float LAYERS_SUN_RADIUS = 0.02; // radians, as in `lighting_shade`

// What does not depend on where the light comes from. Each share allows for the layers above it.
struct Layers {
    vec3 to_eye;
    vec3 head_on, grazing; // the gloss's reflectance, with its bounces between facets
    vec3 mirrored;         // what it sends back of even surroundings
    vec3 diffuse;
    vec3 through;
    vec3 sheen;
    float sheen_albedo;
    float coat;
};

float layers_greatest(vec3 color) { return max(color.r, max(color.g, color.b)); }

// Bends a mapped normal that faces away from the eye just far enough to face it.
vec3 layers_facing(vec3 normal, vec3 to_eye) {
    return normalize(normal + to_eye * max(0.01 - dot(normal, to_eye), 0.0) * 1.001);
}

Layers layers_split(Material m, vec3 to_eye) {
    Layers layers;
    layers.to_eye = to_eye;
    float n_v = dot(m.normal, to_eye), left = 1.0;
    layers.coat = layers.sheen_albedo = 0.0;
    layers.sheen = layers.through = vec3(0.0);
#ifdef LAYERS_COATED
    vec3 coat = lobes_albedo(u_lobes_table, dot(m.clearcoat_normal, to_eye), m.clearcoat_roughness);
    layers.coat = m.clearcoat * (m.clearcoat_reflectance * coat.x + coat.y);
    left -= layers.coat;
#endif
#ifdef MATERIAL_SHEEN
    layers.sheen_albedo = lobes_albedo(u_lobes_table, n_v, m.sheen_roughness).z;
    layers.sheen = left * m.sheen_color / max(layers.sheen_albedo, 1.0);
    left -= layers_greatest(layers.sheen) * layers.sheen_albedo;
#endif
    // What one bounce loses among the facets comes back, tinted again (Turquin, 2019).
    vec2 once = lobes_albedo(u_lobes_table, n_v, m.roughness).xy;
    float lost = 1.0 / (once.x + once.y) - 1.0;
    vec3 plain = m.specular * (1.0 + m.reflectance * lost), metal = 1.0 + m.color.rgb * lost;
    layers.head_on = left * mix(m.reflectance * plain, m.color.rgb * metal, m.metallic);
    layers.grazing = left * mix(plain, metal, m.metallic);
    layers.mirrored = layers.head_on * once.x + layers.grazing * once.y;
    float entering = 1.0 - layers_greatest(plain * (m.reflectance * once.x + once.y));
    layers.diffuse = m.color.rgb * (left * (1.0 - m.metallic) * max(entering, 0.0));
#ifdef MATERIAL_TRANSMISSION
    layers.through = layers.diffuse * m.transmission * exp(-m.absorption * m.thickness);
    layers.diffuse *= 1.0 - m.transmission;
#endif
    return layers;
}

// Radiance per unit of irradiance from a light of angular radius `spread`. `matt` is 0 for a light
// whose diffuse part is baked.
vec3 layers_reflect(Material m, Layers layers, vec3 to_light, float spread, float matt) {
    float facing = dot(m.normal, to_light);
    float grazing =
        brdf_fresnel(vec3(0.0), sqrt(max(0.5 + 0.5 * dot(layers.to_eye, to_light), 0.0))).x;
    vec3 light = layers.diffuse * (matt * max(facing, 0.0) / BRDF_PI);
    light += mix(layers.head_on, layers.grazing, grazing) *
             lobes_gloss(m.normal, layers.to_eye, to_light, m.roughness, spread);
#ifdef MATERIAL_SHEEN
    light += layers.sheen * lobes_sheen(m.normal, layers.to_eye, to_light, m.sheen_roughness);
#endif
#ifdef LAYERS_COATED
    light +=
        m.clearcoat * mix(m.clearcoat_reflectance, 1.0, grazing) *
        lobes_gloss(m.clearcoat_normal, layers.to_eye, to_light, m.clearcoat_roughness, spread);
#endif
#ifdef MATERIAL_TRANSMISSION
    // A light behind shows through a rough wall as its mirror image would in front. A smooth one
    // shows only what is drawn behind it.
    float blur = lobes_blur_through(m.roughness, m.ior);
    light += layers.through * smoothstep(0.05, 0.2, blur) *
             lobes_gloss(m.normal, layers.to_eye, reflect(to_light, m.normal), blur, spread);
#endif
    return light;
}

// The radiance of the far surroundings along `ray`, blurred for `roughness`.
vec3 layers_around(vec3 position, vec3 ray, float roughness) {
#ifdef MATERIAL_ENVIRONMENT
    return environment_radiance(ray, roughness) * u_exposure;
#else
    return lighting_surroundings(position, ray, roughness);
#endif
}

// A rough lobe leans from the mirror's direction towards the normal.
vec3 layers_ray(vec3 normal, vec3 to_eye, float roughness) {
    float alpha = roughness * roughness;
    return normalize(mix(reflect(-to_eye, normal), normal, alpha * alpha));
}

vec3 layers_ambient(Material m, Layers layers) {
#ifdef MATERIAL_ENVIRONMENT
    vec3 matt = environment_ambient(m.normal) * u_exposure;
#else
    vec3 matt = lighting_ambient(m.position, m.normal);
#endif
    vec3 light = matt * (layers.diffuse + layers.sheen * layers.sheen_albedo);
    vec3 ray = layers_ray(m.normal, layers.to_eye, m.roughness);
    vec3 share = layers.mirrored, far = share * layers_around(m.position, ray, m.roughness);
    float roughness = m.roughness;
#ifdef LAYERS_COATED
    vec3 coat_ray = layers_ray(m.clearcoat_normal, layers.to_eye, m.clearcoat_roughness);
    far += layers.coat * layers_around(m.position, coat_ray, m.clearcoat_roughness);
    share += layers.coat;
    // Tracing near things is slow, so both layers share one ray, nearer the one that mirrors more.
    float coat = layers.coat / max(layers_greatest(share), 1e-6);
    ray = normalize(mix(ray, coat_ray, coat) + 1e-4 * m.normal);
    roughness = mix(roughness, m.clearcoat_roughness, coat);
#endif
    return light + share * lighting_mirrored(m.position, ray, roughness, far / max(share, 1e-6));
}

vec3 layers_lamps(Material m, Layers layers, vec3 smooth_normal) {
    vec3 light = vec3(0.0), to_lamp;
    for (int i = 0; i < u_lamp_count; i++) {
#ifdef MATERIAL_ENVIRONMENT
        float matt = 1.0;
#else
        float matt = lighting_lamp_matt(i);
#endif
        vec3 irradiance = lighting_lamp(i, m.position, to_lamp);
        if (irradiance.r + irradiance.g + irradiance.b < 1e-4) continue;
        vec4 lamp = u_lamp_position[i];
        float spread = lamp.w / max(distance(lamp.xyz, m.position), 1e-4);
        vec3 lit_side = dot(smooth_normal, to_lamp) < 0.0 ? -smooth_normal : smooth_normal;
        irradiance *= lighting_lamp_shadow(i, m.position, lit_side);
        light += irradiance * layers_reflect(m, layers, to_lamp, spread, matt);
    }
    ivec2 near = lighting_local_lamps(m.position);
    for (int k = near.x; k < near.y; k++) {
        float spread;
        vec3 irradiance = lighting_local_lamp(k, m.position, to_lamp, spread);
        if (irradiance.r + irradiance.g + irradiance.b < 1e-4) continue;
        light += irradiance * layers_reflect(m, layers, to_lamp, spread, 1.0);
    }
    return light;
}

// All the light that a surface sends to `eye`, before fog, but for what is seen through it, of
// which it passes `through`. Shadows are looked up off `smooth_normal`, which has no bumps.
vec3 layers_shade(Material m, vec3 smooth_normal, vec3 eye, out vec3 through) {
    vec3 to_eye = normalize(eye - m.position);
    m.normal = layers_facing(m.normal, to_eye);
#ifdef LAYERS_COATED
    m.clearcoat_normal = layers_facing(m.clearcoat_normal, to_eye);
#endif
    Layers layers = layers_split(m, to_eye);
    through = layers.through;
    vec2 key = lighting_key(m.position, smooth_normal);
    vec3 light = layers_ambient(m, layers) * (m.occlusion * key.y);
    light += u_sun_irradiance * key.x *
             layers_reflect(m, layers, u_sun_direction, LAYERS_SUN_RADIUS, 1.0);
    light += layers_lamps(m, layers, smooth_normal);
    return light + m.emission * (u_exposure * (1.0 - layers.coat));
}
