// What the fragment stages that follow street.vert share.
#include "fx/lighting.glsl"
#include "fx/probe.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv;
in vec4 v_color;
flat in vec4 v_data;
in vec3 v_ambient; // written only when AMBIENT is defined
uniform vec3 u_camera;
uniform float u_glow_gain; // from a paint's glow to the picture's units
out vec4 color;

// What a smooth surface mirrors. The probe cannot show itself, and is too dear for low quality.
vec3 surroundings(vec3 direction, float roughness) {
#ifdef PLAIN
    // The houses opposite hide the lower sky.
    float sky = smoothstep(0.0, 0.3, direction.y - 0.7 * abs(direction.x));
    return mix(0.35 * u_fog_color, 0.8 * u_sky_zenith, sky);
#else
    return probe_sample(v_position, direction, roughness);
#endif
}

// 1 inside `edge` > 0, with a border one pixel wide.
float inside(float edge) { return clamp(edge / max(fwidth(edge), 1e-6) + 0.5, 0.0, 1.0); }

vec4 fogged(vec3 light) { return vec4(lighting_fog(light, v_position, u_camera), 1.0); }
