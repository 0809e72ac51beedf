// What the fragment stages that follow scenery.vert share. BAKED promises that all light is baked.
#include "fx/lighting.glsl"
#include "fx/probe.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;
flat in vec4 v_data;
in vec3 v_ambient; // zero unless AMBIENT is defined
uniform vec3 u_camera;
uniform float u_glow_gain; // on a paint's glow
out vec4 color;

// What a smooth surface mirrors. The probe cannot show itself, and is too dear for low quality.
vec3 surroundings(vec3 direction, float roughness) {
#if defined(PLAIN) || !defined(PROBE)
    // The houses opposite hide the lower sky.
    float sky = smoothstep(0.0, 0.3, direction.y - 0.7 * abs(direction.x));
    return mix(0.35 * u_fog_color, 0.8 * u_sky_zenith, sky);
#else
    return probe_sample(v_position, direction, roughness);
#endif
}

// From a paint's glow to the picture's units.
float glow_scale() { return u_glow_gain * u_exposure; }

// The mean radiance around a point, and where it comes from, as `baked_light` gives them.
vec3 mean_light(vec3 position, out vec3 flow) {
#ifndef BAKED
    flow = vec3(0.0, 0.35, 0.0);
    if (!u_baked) return (u_sky_zenith + 1.5 * u_sky_ground) / 3.0;
#endif
    return baked_light(position, u_sky_zenith, u_sky_ground, flow);
}

// What this point sends to the eye of the sun, and of the lamps that are not baked.
vec3 live_light(vec3 normal, vec3 albedo, float metallic, float roughness) {
#if defined(BAKED) || defined(PLAIN) || defined(MATT)
    return vec3(0.0); // it is in v_ambient
#else
    Surface surface = lighting_surface(v_position, normal, albedo);
    surface.metallic = metallic;
    surface.roughness = roughness;
    surface.occlusion = 0.0;
    return lighting_shade(surface, u_camera);
#endif
}

// 1 inside `edge` > 0, with a border one pixel wide.
float inside(float edge) { return clamp(edge / max(fwidth(edge), 1e-6) + 0.5, 0.0, 1.0); }

vec4 fogged(vec3 light) { return vec4(lighting_fog(light, v_position, u_camera), 1.0); }
