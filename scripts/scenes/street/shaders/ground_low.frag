// The wet ground for low quality: the same puddles, rings and reflections from far fewer lookups.
#define LIGHTING_SIMPLE 1
#include "fx/lighting.glsl"
#include "fx/mirror.glsl"
#include "fx/ripples.glsl"
#include "ground_map.glsl"

in vec3 v_position;
in vec3 v_normal;
uniform vec3 u_camera;
uniform vec2 u_resolution;
uniform sampler2D u_ground_lit;
uniform float u_water_level, u_water_wetness, u_flash;
out vec4 color;

void main() {
    vec4 paving = texture(u_ground_lit, ground_uv(v_position.xz));
    float exposed = step(0.02, paving.a);
    float depth_m = u_water_level - v_position.y - (paving.a - 0.5) * RELIEF_M;
    float puddle = clamp(depth_m / 0.002, 0.0, 1.0);
    vec2 xz = v_position.xz;
    vec2 slope = puddle * (ripples_rain(xz, dFdx(xz), dFdy(xz)).xy + ripples_impacts(xz).xy);

    vec3 to_eye = u_camera - v_position;
    float distance_m = length(to_eye);
    vec2 uv = gl_FragCoord.xy / u_resolution + slope * vec2(0.1, 0.7);
    vec3 seen =
        mix(textureLod(u_mirror_streaks, uv, 0.0).rgb, textureLod(u_mirror, uv, 0.0).rgb, puddle);
    float mirrored = brdf_fresnel(vec3(0.05), to_eye.y / distance_m + slope.y).x;
    mirrored *=
        mix((1.1 - 1.5 * (paving.a - 0.5)) * u_water_wetness * exposed, 1.5, puddle) * v_normal.y;

    vec3 body =
        paving.rgb * paving.rgb * (0.25 - 0.08 * u_water_wetness * exposed) + 0.01 * u_flash;
    body *= (0.3 + 0.7 * v_normal.y) * (1.0 - 0.3 * clamp(1.0 + depth_m / 0.005, 0.0, 1.0));
    color = vec4(
        mix(mix(u_fog_color, body, lighting_clarity(distance_m)), seen, min(mirrored, 1.0)), 1.0);
}
