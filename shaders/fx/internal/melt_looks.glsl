// The looks of a melting thing: wax, ice and hot metal. Lengths are those of a thing 0.2 m across.
#include "fx/internal/melt_front.glsl"
#include "fx/lighting.glsl"
#include "fx/melt.glsl"

const int BODY = 0, DRIP = 1, PUDDLE = 2;
const float BAND = 0.01; // metres

in vec3 v_cap_normal;
in vec4 v_local;
uniform int u_melt_part;
uniform vec3 u_melt_color;
uniform float u_melt_heat; // rises from 0 to 1 as the melt starts
uniform vec2 u_melt_extent;
uniform sampler2D u_melt_section;
uniform sampler2D u_melt_noise;

// What the looks share. `liquid` is 1 on the cap, drips and puddle; `depth` is below the front.
struct Melting {
    float liquid;
    float depth;
    vec4 noise;
    vec3 to_eye;
};

// Noise through a volume, from a slanted look at a flat one.
vec4 solid_noise(vec3 p) { return textureLod(u_melt_noise, p.xz + p.y * vec2(0.83, 0.56), 0.0); }

// Light that has come through from behind, or crept around the side.
vec3 light_through(Surface surface, vec3 to_eye) {
    vec3 inward = normalize(to_eye + 0.5 * surface.normal);
    float sun = 0.5 - 0.5 * dot(inward, u_sun_direction);
    vec3 light = u_sun_irradiance * (sun * sun);
    for (int i = 0; i < min(u_lamp_count, 4); i++) {
        vec3 to_lamp;
        vec3 irradiance = lighting_lamp(i, surface.position, to_lamp);
        float behind = 0.5 - 0.5 * dot(inward, to_lamp);
        light += irradiance * (behind * behind);
    }
    return light / BRDF_PI + 0.5 * (u_sky_zenith + u_sky_ground);
}

Melting melting_at(vec3 position, vec3 eye) {
    return Melting(1.0, max(-v_local.w, 0.0), solid_noise(v_local.xyz * 4.0),
                   normalize(eye - position));
}

float melt_lip() { return MELT_LIP * max(u_melt_rounding / u_melt_unit, 1e-5); }

// From 0 on the body's walls to 1 on its cap.
float melt_cap_share() { return smoothstep(-melt_lip(), melt_lip(), v_local.w); }

// Overhangs flatten into a brim with nothing under it.
bool melt_is_brim() {
    vec2 uv = 0.5 + 0.5 * v_local.xz * u_melt_unit / u_melt_extent;
    return v_local.w > melt_lip() && abs(textureLod(u_melt_section, uv, 0.0).r) < 0.1;
}

// Each `melt_look` sets the surface's finish, and returns the light to add to its shading, and its
// opacity. SWELL is the slope of the puddle's folds. A model's own material gives way to the look
// over MOLTEN_BANDS.
#if defined(MELT_METAL)
const float SWELL = 0.1, MOLTEN_BANDS = 3.0;

vec4 melt_look(inout Surface surface, Melting melting) {
    float heat = melt_band(melting.depth, BAND * (0.7 + melting.noise.g));
    float charred = max(melt_band(melting.depth, 3.0 * BAND) * u_melt_heat, melting.liquid);
    // A dark crust floats on the liquid, and parts along glowing seams.
    float seam = 1.0 - smoothstep(0.0, 0.16, abs(melting.noise.b + 0.4 * melting.noise.a - 0.7));
    if (u_melt_part == PUDDLE) {
        float cooled = v_local.w * v_local.w;
        float edge = smoothstep(0.93, 1.0, v_local.w);
        heat = max(mix(0.8 - 0.9 * cooled, 1.0 - 0.55 * cooled, seam), 0.55 * edge);
    } else if (u_melt_part == DRIP) {
        heat = (0.45 + 0.35 * melt_band(melting.depth, 3.0 * BAND)) *
               (0.6 + 0.5 * dot(surface.normal, melting.to_eye));
    } else {
        heat *= mix(0.8, 0.7 + 0.35 * seam, melting.liquid);
    }
    surface.albedo *= mix(1.0, 0.1, charred);
    surface.metallic = 1.0;
    surface.roughness = mix(0.22 + 0.15 * melting.noise.b, 0.45, charred);
    vec3 glow = 5.0 * melt_glow(max(heat, 0.0) * u_melt_heat);
    if (u_melt_part == BODY) { // it mirrors its own puddle
        float down = -reflect(-melting.to_eye, surface.normal).y;
        glow += surface.albedo * melt_glow(0.8 * u_melt_heat) * smoothstep(0.3, 0.9, down);
    }
    return vec4(glow, 1.0);
}
#elif defined(MELT_ICE)
const float SWELL = 0.015, MOLTEN_BANDS = 1.2;

vec4 melt_look(inout Surface surface, Melting melting) {
    vec3 tint = surface.albedo, to_eye = melting.to_eye;
    float frost = smoothstep(0.35, 0.9, melting.noise.r) *
                  (1.0 - max(melting.liquid, melt_band(melting.depth, 4.0 * BAND) * u_melt_heat));
    surface.albedo = 0.3 * frost * sqrt(tint);
    surface.roughness = 0.07 + 0.3 * frost;
    float facing = max(dot(surface.normal, to_eye), 0.0);
    if (u_melt_part == PUDDLE)
        return vec4(0.1 * tint * u_sky_zenith, 0.4 + 0.6 * brdf_fresnel(vec3(0.02), facing).r);

    // Look inside: cracks at two depths, then light and dark as the far side jumbles them.
    vec3 inside = refract(-to_eye, surface.normal, 1.0 / 1.31);
    float cracks = 0.0;
    for (int i = 1; i <= 2; i++) {
        vec4 deep = solid_noise((v_local.yzx + inside * 0.012 * float(i)) * 2.5);
        cracks += (1.0 - smoothstep(0.0, 0.02, abs(deep.r - 0.5))) * deep.b / float(i);
    }
    vec3 beyond = normalize(inside - 0.6 * surface.normal);
    float bright = smoothstep(0.42, 0.7, solid_noise(0.22 * beyond + v_local.zyx * 0.8).g);
    float edge = (1.0 - facing) * (1.0 - facing);
    vec3 clear = mix(0.1 * tint * tint * tint, 0.9 * tint, bright * bright) + 0.7 * edge * edge;
    vec3 within = (clear + 0.6 * cracks * tint) * light_through(surface, to_eye);
    return vec4((1.0 - 0.4 * frost) * (within + 0.4 * tint * lighting_sky(beyond, 0.3)), 1.0);
}
#else
const float SWELL = 0.09, MOLTEN_BANDS = 1.2;

vec4 melt_look(inout Surface surface, Melting melting) {
    float soft = max(melt_band(melting.depth, 1.5 * BAND) * u_melt_heat, melting.liquid);
    surface.roughness = mix(0.33 + 0.12 * melting.noise.b, mix(0.3, 0.1, u_melt_heat), soft);
    // Light wanders far in wax, and comes out the more coloured the farther it has gone.
    vec3 deep = surface.albedo * sqrt(surface.albedo);
    float thin = 1.0 - max(dot(surface.normal, melting.to_eye), 0.0);
    vec3 scattered = deep * light_through(surface, melting.to_eye) * (0.1 + 0.3 * thin * thin);
    if (u_melt_part == PUDDLE) scattered *= 0.4; // the floor takes most of it
    float warm = u_melt_part == PUDDLE ? 0.0 : melt_band(melting.depth, 1.2 * BAND) * u_melt_heat;
    warm *= u_melt_part == BODY ? 1.0 - 0.55 * melting.liquid : 0.6;
    scattered += sqrt(surface.albedo) * vec3(0.9, 0.55, 0.08) * warm;
    surface.albedo *= 0.8;
    return vec4(scattered, 1.0);
}
#endif
