// Shows the camp through hot air, and marches through the flames and the smoke in front of it.
#include "fx/noise.glsl"
#include "glow.glsl"
#include "turbulence.glsl"

uniform sampler2D u_behind, u_depth;
uniform mat4 fx_inverse_view_projection;
uniform vec3 u_camera;
uniform float u_time, u_wind, u_haze;
uniform float u_bed, u_height; // the flames' width and mean height, in metres
uniform int fx_sample;
in vec2 v_uv;
out vec4 color;

#ifndef STEPS
#define STEPS 48
#endif

const float REACH = 0.6; // the radius of the leaning column that holds it all, in metres

// Hot gas speeds up as it rises, so a pattern that rides on it stretches.
vec3 riding(vec3 point) {
    return vec3(point.x, 0.9 * sqrt(max(point.y, 0.0) + 0.08) - 0.8 * u_time, point.z);
}

// The light that a metre of gas gives off, and how much it blocks.
vec4 gas(vec3 point) {
    float up = point.y / u_height;
    vec3 flow = riding(point);
    vec3 large = turbulence(flow * 6.0);
    vec3 small = turbulence(flow * vec3(17.0, 13.0, 17.0) + large + vec3(0.0, -3.0 * u_time, 0.0));
    vec2 off_axis = point.xz + min(up, 1.0) * 0.13 * large.xz + 0.04 * small.xz;
    float out_from = length(off_axis) / (0.5 * u_bed);

    // Fuel burns in a thin sheet, where it meets the air.
    float fuel = 1.0 - out_from - 0.58 * up + 0.36 * large.y + 0.36 * small.y;
    float sheet = smoothstep(0.0, 0.04, fuel) * (0.05 + exp(-12.0 * max(fuel, 0.0))) *
                  smoothstep(0.0, 0.25, up);
    vec3 flame =
        16.0 * sheet * glow(1500.0 - 200.0 * up + 500.0 * clamp(fuel, 0.0, 0.5) + 170.0 * small.x);

    float smoke =
        smoothstep(0.7, 1.8, up) * smoothstep(0.0, 1.0, 0.9 - 0.6 * out_from + 0.8 * large.x);
    vec3 lit_smoke = vec3(0.012, 0.014, 0.02) + vec3(0.5, 0.17, 0.04) / (1.0 + up * up * up);
    return vec4(flame + smoke * lit_smoke, smoke + 2.0 * sheet);
}

void main() {
    vec4 met =
        fx_inverse_view_projection * vec4(2.0 * vec3(v_uv, texture(u_depth, v_uv).r) - 1.0, 1.0);
    vec3 end = met.xyz / met.w;

    // Shearing the ray stands the column upright.
    mat3 upright = mat3(1.0, 0.0, 0.0, -0.6 * u_wind, 1.0, 0.0, 0.0, 0.0, 1.0);
    vec3 eye = upright * u_camera, ray = upright * normalize(end - u_camera);
    float level = max(dot(ray.xz, ray.xz), 1e-6), nearest = -dot(eye.xz, ray.xz) / level;
    vec3 passing = eye + nearest * ray;
    float chord = sqrt(max(REACH * REACH - dot(passing.xz, passing.xz), 0.0) / level);
    float from = max(nearest - chord, 0.0), to = min(nearest + chord, distance(end, u_camera));
    if (to <= from) {
        color = textureLod(u_behind, v_uv, 0.0);
        return;
    }

    // A ray bends by how much hot air it crosses, and strays by how far it goes on afterwards.
    float crossed = (to - from) * (1.0 - smoothstep(0.0, REACH, length(passing.xz)));
    float beyond = max(1.0 - nearest / distance(end, u_camera), 0.0);
    vec2 bend = turbulence(riding(passing) * vec3(16.0, 22.0, 16.0)).xy;
    vec3 light = textureLod(u_behind, v_uv + 0.016 * u_haze * crossed * beyond * bend, 0.0).rgb;

    float stride = (to - from) / float(STEPS);
    float jitter = noise_random(ivec3(gl_FragCoord.xy, fx_sample)).x;
    for (int i = 0; i < STEPS; i++) {
        vec4 here = gas(eye + (to - (float(i) + jitter) * stride) * ray);
        light = light * exp(-here.a * stride) + here.rgb * stride;
    }
    color = vec4(light, 1.0);
}
