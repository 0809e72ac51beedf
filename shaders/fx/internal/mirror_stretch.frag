// Blurs the mirror as rough ground would. A facet that tilts by δ turns a ray by 2δ vertically, but
// by only 2δ sin ψ sideways at a grazing angle ψ, so lights become vertical streaks.
#include "fx/mirror.glsl"

#ifndef TAPS
#define TAPS 16
#endif

uniform sampler2D u_depth;
uniform mat4 u_projection;
uniform mat4 fx_inverse_view_projection;
uniform vec3 u_camera; // the eye's reflection, under the water

in vec2 v_uv;
out vec4 color;

void main() {
    float depth = min(textureLod(u_depth, v_uv, 0.0).r, 0.99999);
    vec4 seen = fx_inverse_view_projection * vec4(vec3(v_uv, depth) * 2.0 - 1.0, 1.0);
    vec3 ray = seen.xyz / seen.w - u_camera;
    color = vec4(textureLod(u_mirror, v_uv, 0.0).rgb, 1.0);
    if (ray.y <= 0.0) return; // above the horizon, where no water is
    float path_m = length(ray);
    float sin_grazing = max(ray.y / path_m, 1e-3);

    // The blur grows with the share of the path that lies beyond the water, so contacts stay sharp.
    float beyond = clamp(1.0 - (u_mirror_level - u_camera.y) / max(ray.y, 1e-4), 0.0, 1.0);
    float turn = 2.0 * u_mirror_roughness * u_mirror_roughness * beyond; // radians
    vec2 uv_per_radian = 0.5 * vec2(u_projection[0][0], u_projection[1][1]);
    vec2 spread = turn * vec2(sin_grazing, 1.0) * uv_per_radian;
    // No ray turns into the ground, which is up in this picture.
    float headroom = sin_grazing * beyond * uv_per_radian.y;

    vec2 texels = spread * vec2(textureSize(u_mirror, 0));
    float level = log2(max(max(0.7 * texels.x, 3.0 * texels.y / float(TAPS)), 1.0));
    if (TAPS < 8) level = round(level); // half the fetches
    vec4 sum = vec4(0.0);
    for (int i = 0; i < TAPS; i++) {
        // Even shares of GGX's slopes, less the farthest of its tails.
        vec2 share = vec2(fract(float(i) * 0.618034 + 0.5), (float(i) + 0.5) / float(TAPS));
        share = (share * 2.0 - 1.0) * 0.88;
        vec2 offset = spread * share * inversesqrt(1.0 - share * share);
        float weight = 1.0 - smoothstep(0.6 * headroom, headroom + 1e-5, offset.y);
        sum += weight * vec4(textureLod(u_mirror, v_uv + offset, level).rgb, 1.0);
    }
    color = vec4(sum.rgb / sum.a, 1.0);
}
