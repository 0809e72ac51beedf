// Shades wet ground, puddles and open water under `fx.lighting`, in a fragment shader compiled with
// `water:defines`. Results are fogged and exposed: write them to the HDR target as they are.
//
//     WetGround ground = wet_ground(v_position, normalize(v_normal), vec3(0.1));
//     color = vec4(water_ground(ground, u_camera), 1.0);
#include "fx/cover.glsl"
#include "fx/echoes.glsl"
#include "fx/flow.glsl"
#include "fx/internal/bolt_glare.glsl"
#include "fx/lighting.glsl"
#include "fx/mirror.glsl"
#include "fx/probe.glsl"
#include "fx/reflection.glsl"
#include "fx/ripples.glsl"
#include "fx/wet.glsl"

#ifndef WATER_LAMPS
#define WATER_LAMPS LIGHTING_MAX_LAMPS
#endif

uniform float u_water_level;
uniform float u_water_wetness;
uniform float u_water_breeze;    // rms slope
uniform float u_water_clock;     // from 0 to 1 over 64 s
uniform vec3 u_water_absorption; // per metre
uniform vec3 u_water_murk;       // the albedo of water too deep to see through

#ifdef WATER_FLOW
// With `fx.flow`, each point has a level of its own. `water_rings` finds these, so call it first.
Flow water_flow;
float water_flow_level, water_foam;
#define WATER_LEVEL water_flow_level
const vec3 WATER_FOAM = vec3(0.62, 0.6, 0.55); // its albedo
const float WATER_FILM_M = 0.0015, WATER_SLACK = 0.015; // m/s; below either, no current shows
#else
#define WATER_LEVEL u_water_level
#endif

// A point of the ground, as it is when dry. `porosity` is 1 for asphalt or soil and 0 for paint or
// metal. `height` is what the water's level is compared with: the position's y, plus any relief
// that the mesh lacks. Fine grain in it lets stones break the shoreline.
struct WetGround {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    float roughness;
    float porosity;
    float occlusion;
    float height;
};

// Rough, porous, open ground, whose other fields can then be set.
WetGround wet_ground(vec3 position, vec3 normal, vec3 albedo) {
    return WetGround(position, normal, albedo, 0.8, 1.0, 1.0, position.y);
}

// The share of the rain that reaches a point; 1 without a rain occlusion map.
float water_exposure(vec3 position) {
#ifdef WATER_COVER
    return cover_exposure(position);
#else
    return 1.0;
#endif
}

// Where the line of sight to `position` enters the water; `position` itself if that is above it.
vec3 water_entry(vec3 position, vec3 eye) {
    float depth_m = max(WATER_LEVEL - position.y, 0.0);
    return mix(position, eye, depth_m / max(eye.y - position.y, depth_m + 1e-4));
}

// A swell of six waves from 1.5 to 0.2 m long: its slope, and the variance too fine to show.
vec3 water_swell(vec2 xz) {
    const int WAVES = 6;
    float pixel_m = length(fwidth(xz));
    float k = 4.2;
    float bend = 0.0; // each wave bends the next, which hides their regularity
    vec3 sum = vec3(0.0);
    for (int i = 0; i < WAVES; i++) {
        vec2 heading = vec2(cos(2.4 * float(i) + 0.5), sin(2.4 * float(i) + 0.5));
        // Whole cycles, so that the clock wraps unseen.
        float cycles = round(sqrt(9.81 * k) * 64.0 / 6.2831853);
        float wave = cos(k * dot(heading, xz) + bend - 6.2831853 * fract(cycles * u_water_clock));
        float shown = 1.0 - smoothstep(1.0, 3.0, k * pixel_m);
        sum += vec3(heading * wave * shown, 0.5 - 0.5 * shown * shown);
        bend = 0.6 * wave;
        k *= 1.48;
    }
    float slope = u_water_breeze * sqrt(2.0 / float(WAVES));
    return sum * vec3(slope, slope, slope * slope);
}

// All the rings on the water in front of `position`: their slope along x and z, and the variance
// that is too fine to show. Call it outside any branch.
vec3 water_rings(vec3 position, vec3 eye, float exposure) {
    vec3 rings = vec3(0.0);
#ifdef WATER_FLOW
    water_flow = flow_at(position.xz);
#ifdef WATER_SURFACE
    water_flow_level = position.y;
#else
    water_flow_level = mix(max(u_water_level, position.y - 0.02), position.y + water_flow.depth,
                           water_flow.inside);
#endif
#endif
    vec2 xz = water_entry(position, eye).xz;
#ifdef WATER_FLOW
    vec2 across = dFdx(position.xz), along = dFdy(position.xz);
    vec4 detail = vec4(0.0);
    Flow above = water_flow;
    if (above.depth > WATER_FILM_M) above = flow_at(xz);
    // Most of a street is a film or stands still, and is spared the work of a current.
    float deep = smoothstep(WATER_FILM_M, 2.0 * WATER_FILM_M, min(above.depth, water_flow.depth));
    float speed = length(above.velocity);
    above.velocity *= deep * clamp(2.0 - 2.0 * WATER_SLACK / max(speed, 1e-6), 0.0, 1.0);
    above.foam = deep * max(above.foam - 0.01, 0.0);
    FlowDrift drift = FlowDrift(xz, xz, 0.0, ivec2(0));
    if (above.velocity != vec2(0.0) || above.foam > 0.0) {
        drift = flow_drift(xz, above.velocity, 64.0 * u_water_clock);
        detail = flow_detail(above, drift, sqrt(length(across) * length(along)));
#ifdef WATER_RIPPLES
        rings = drift.blend * ripples_rain(drift.second, across, along);
#endif
    }
    water_foam = detail.w;
#ifdef WATER_RIPPLES
    rings += (1.0 - drift.blend) * ripples_rain(drift.first, across, along);
#endif
#elif defined(WATER_RIPPLES)
    rings = ripples_rain(xz, dFdx(xz), dFdy(xz));
#endif
#ifdef WATER_RIPPLES
    rings *= vec3(exposure, exposure, exposure * exposure);
    rings.xy += ripples_impacts(xz).xy;
#endif
#ifdef WATER_FLOW
    rings += vec3(above.slope, 0.0) + detail.xyz;
#endif
#ifdef WATER_ECHOES
    rings.xy += echoes_surface(xz).xy;
#endif
#ifdef WATER_BREEZE
    rings += water_swell(xz);
#endif
    return rings;
}

// The x and z of the bed that refraction shows at `position`. Look up the ground's albedo there.
vec2 water_bed(vec3 position, vec3 eye, vec3 rings) {
    float depth_m = max(WATER_LEVEL - position.y, 0.0);
    if (depth_m == 0.0) return position.xz;
    vec2 shift = refraction_shift(normalize(position - eye), ripples_normal(rings.xy), depth_m);
    return water_entry(position, eye).xz + shift;
}

// What a reflected ray meets, as the eye sees it across `clarity`, the fog's transmittance. It
// comes from the planar reflection, or else the probe, or else the sky.
vec3 water_surroundings(vec3 position, vec3 direction, float roughness, float clarity) {
    direction.y = abs(direction.y); // a ray that a steep ripple turns down bounces off the next
    vec4 mirrored = vec4(0.0);
#ifdef WATER_MIRROR
    mirrored = mirror_sample(position, direction, roughness);
    mirrored.a *= 1.0 - smoothstep(0.4, 0.8, roughness);
    if (mirrored.a > 0.999) return mirrored.rgb;
#endif
#ifdef WATER_PROBE
    vec3 seen = probe_sample(position, direction, roughness);
#ifdef fx_has_u_probe_ends // a world's ground runs on past the probe's box, under the open sky
    vec2 past = max(u_probe_min.xz - position.xz, position.xz - u_probe_max.xz);
    seen = mix(seen, lighting_sky(direction, roughness), smoothstep(-1.0, 2.0, max(past.x, past.y)));
#endif
#else
    vec3 seen = lighting_sky(direction, roughness);
#endif
    return mix(mix(u_fog_color, seen, clarity), mirrored.rgb, mirrored.a);
}

// The irradiance from the local lamps that `water_glints` last came across.
vec3 water_local_irradiance = vec3(0.0);
#ifdef WATER_LIT_BY_GLINTS
// So that no light is looked up twice, `water_ground` then adds this share of that irradiance to its
// `light`, and takes the sun's shadow from the shader.
float water_local_share = 1.0, water_sunlit = 1.0;
#endif

// The lamps and the sun in a wet surface: points in a puddle, and long streaks on rough ground.
// Multiply the result by the Fresnel term.
vec3 water_glints(vec3 position, vec3 normal, vec3 to_eye, float roughness) {
    const float FAINT = 0.2; // too dim for its shadow to be worth a lookup
    // A glint lies in the plane of the eye and the normal, so lamps well off it are passed over.
    vec3 sideways = cross(to_eye, normal);
    float widest = 0.12 + (4.0 + 16.0 * abs(dot(to_eye, normal))) * roughness * roughness;
    float narrowness = 1.0 / widest;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < WATER_LAMPS; i++) {
        vec4 lamp = u_lamp_position[i];
        vec3 to_lamp = lamp.xyz - position;
        float nearness = inversesqrt(dot(to_lamp, to_lamp) + 1e-4);
        float off = (abs(dot(to_lamp, sideways)) - lamp.w) * nearness * narrowness;
        if (i < u_lamp_count && off < 1.0) {
            to_lamp *= nearness;
            float gloss = brdf_gloss(normal, to_eye, to_lamp, roughness, lamp.w * nearness);
            gloss *= clamp(2.0 - 2.0 * off, 0.0, 1.0) * nearness * nearness;
            vec3 glint = lighting_lamp_intensity(i, -to_lamp) * gloss;
#ifndef LIGHTING_SIMPLE
            float shadowed = smoothstep(FAINT, 2.0 * FAINT, glint.r + glint.g);
            if (shadowed > 0.0) {
                glint *= mix(1.0, lighting_lamp_shadow(i, position, vec3(0.0, 1.0, 0.0)), shadowed);
            }
#endif
            sum += glint;
        }
    }
    ivec2 near = lighting_local_lamps(position);
    water_local_irradiance = vec3(0.0);
    for (int k = near.x; k < near.y; k++) {
        vec3 to_lamp;
        float spread;
        vec3 irradiance = lighting_local_lamp(k, position, to_lamp, spread);
        water_local_irradiance += irradiance * max(dot(normal, to_lamp), 0.0);
        if (abs(dot(to_lamp, sideways)) < widest + spread && irradiance != vec3(0.0)) {
            float off = (abs(dot(to_lamp, sideways)) - spread) * narrowness;
            sum += irradiance * (clamp(2.0 - 2.0 * off, 0.0, 1.0) *
                                 brdf_gloss(normal, to_eye, to_lamp, roughness, spread));
        }
    }
#ifdef WATER_SUN
    if (u_sun_irradiance != vec3(0.0)) {
        vec3 sun = u_sun_irradiance * brdf_gloss(normal, to_eye, u_sun_direction, roughness, 0.005);
        sun = water_bolt_glare(sun);
#ifndef LIGHTING_SIMPLE
#ifdef WATER_LIT_BY_GLINTS
        sun *= water_sunlit;
#else
        if (u_shadow_key == SHADOWS_SUN) sun *= shadows_key(position, vec3(0.0, 1.0, 0.0));
#endif
#endif
        sum += sun;
    }
#endif
    return min(sum, 3e4);
}

// What a white matt surface sends back of all the scene's light.
vec3 water_diffuse_light(vec3 position, vec3 normal, float occlusion) {
    vec3 direct = u_sun_irradiance * max(dot(normal, u_sun_direction), 0.0);
#ifndef LIGHTING_SIMPLE
    if (u_shadow_key == SHADOWS_SUN) direct *= shadows_key(position, normal);
    if (u_shadow_key == SHADOWS_SKY) occlusion *= mix(0.3, 1.0, shadows_key(position, normal));
#endif
    for (int i = 0; i < u_lamp_count; i++) {
        vec3 to_lamp;
        vec3 irradiance = lighting_lamp(i, position, to_lamp);
        if (u_lamps_unbaked != 0u) irradiance *= lighting_lamp_matt(i);
        direct +=
            irradiance * max(dot(normal, to_lamp), 0.0) * lighting_lamp_shadow(i, position, normal);
    }
    direct += lighting_local_irradiance(position, normal);
    return lighting_ambient(position, normal) * occlusion + direct / BRDF_PI;
}

// Perceptual roughness, with the variance of slopes too fine to show folded in.
float water_roughness(float roughness, float variance) {
    float alpha = roughness * roughness;
    return sqrt(sqrt(alpha * alpha + variance));
}

// How far `water_ground`'s latest result is a sharp reflection, 0 to 1. For `fx.depth_of_field`,
// write one minus this as alpha, in draws that have `u_focus`.
float water_reflected_share = 0.0;

// Wet ground with its puddles, for a shader that has its own `light` (what a white matt surface
// sends back) and `exposure` to the rain. `rings` comes from `water_rings`.
vec3 water_ground(WetGround ground, vec3 eye, vec3 light, float exposure, vec3 rings) {
    float depth_m = WATER_LEVEL - ground.height;
    float puddle = wet_puddle(depth_m);
    float wetness = max(u_water_wetness * exposure, wet_rim(depth_m));
    vec3 position = water_entry(ground.position, eye);
    float distance_m = distance(eye, position);
    vec3 to_eye = (eye - position) / distance_m;

    vec3 normal = ground.normal, albedo = wet_albedo(ground.albedo, wetness * ground.porosity);
    float roughness = wet_roughness(ground.roughness, wetness);
    float facing = max(dot(normal, to_eye), 0.0), smooth_share = 0.0;
    if (depth_m > 0.0) {
        normal = normalize(mix(normal, ripples_normal(rings.xy), puddle));
        roughness = mix(roughness, water_roughness(PUDDLE_ROUGHNESS, rings.z), puddle);
        facing = max(dot(normal, to_eye), 0.0);
        smooth_share = fresnel(facing, WATER_IOR);
        vec3 through = refraction_transmittance(u_water_absorption, depth_m, facing);
        albedo = mix(u_water_murk, albedo, through);
    }
    // Rough ground hides part of its own grazing reflection.
    float rough_share = brdf_mirror_share(vec3(mix(0.04, 0.02, wetness)), facing, roughness).x;
    float mirrored = mix(rough_share, smooth_share, puddle);
#ifdef WATER_FLOW
    albedo = mix(albedo, WATER_FOAM, water_foam * puddle);
    mirrored *= 1.0 - 0.7 * water_foam * puddle;
#endif

    float clarity = lighting_clarity(distance_m);
    vec3 surroundings = water_surroundings(position, reflect(-to_eye, normal), roughness, clarity);
#ifndef WATER_QUICK
    surroundings += clarity * water_glints(position, normal, to_eye, roughness);
#endif
#ifdef WATER_LIT_BY_GLINTS
    light += water_local_irradiance * (water_local_share / BRDF_PI);
#endif
    vec3 body = light * albedo;
    vec3 seen = mix(mix(u_fog_color, body, clarity), surroundings, mirrored);
    // At a glancing angle it is a mirror, also where it shows something dark.
    float brightness = dot(surroundings, vec3(1.0)) / max(dot(seen, vec3(1.0)), 1e-6);
    water_reflected_share = puddle * min(mirrored * max(brightness, 4.0), 1.0);
    return seen;
}

// Wet ground with its puddles, lit and sheltered by the scene.
vec3 water_ground(WetGround ground, vec3 eye) {
    float exposure = water_exposure(ground.position);
    vec3 light = water_diffuse_light(ground.position, ground.normal, ground.occlusion);
    return water_ground(ground, eye, light, exposure, water_rings(ground.position, eye, exposure));
}

// Open water at `position`, `depth_m` deep. Add to the result `through` times what lies behind it.
vec3 water_open(vec3 position, vec3 eye, vec3 rings, float depth_m, out vec3 through) {
    float distance_m = distance(eye, position);
    vec3 to_eye = (eye - position) / distance_m;
    vec3 normal = ripples_normal(rings.xy);
    float roughness = water_roughness(PUDDLE_ROUGHNESS, rings.z);
    float facing = max(dot(normal, to_eye), 0.0);
    float mirrored = fresnel(facing, WATER_IOR);
    float clarity = lighting_clarity(distance_m);

    through = refraction_transmittance(u_water_absorption, depth_m, facing);
    vec3 albedo = u_water_murk;
#ifdef WATER_FLOW
    albedo = mix(albedo, WATER_FOAM, water_foam);
    through *= 1.0 - water_foam;
    mirrored *= 1.0 - 0.7 * water_foam;
#endif
    vec3 murk = albedo * water_diffuse_light(position, vec3(0.0, 1.0, 0.0), 1.0);
    vec3 body = mix(u_fog_color, murk, clarity) * (1.0 - through);
    through *= 1.0 - mirrored;
    vec3 surroundings = water_surroundings(position, reflect(-to_eye, normal), roughness, clarity);
    surroundings += clarity * water_glints(position, normal, to_eye, roughness);
    return mix(body, surroundings, mirrored);
}
