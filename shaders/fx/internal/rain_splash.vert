// Splashes that keep no state: each quad is born again and again, somewhere ahead of the camera.
#include "fx/internal/rain.glsl"

uniform float u_span;  // of the square that they cover, in metres
uniform float u_clock; // in lives, from 0 to 256

#ifndef RAIN_DROPLETS
#define RAIN_DROPLETS 6
#endif

flat out vec3 v_splash; // age from 0 to 1, a pixel's width in the quad's units, and a die
flat out vec2 v_droplets[RAIN_DROPLETS];

const float CROWN_M = 0.03; // the quad is three times as wide, for the droplets that fly off

void main() {
    float clock = u_clock + scatter(quad_index(), -1).x;
    vec4 dice = scatter(quad_index(), 16 + (int(clock) & 255));
    vec2 center = rain_ahead(vec3(u_span)).xz;
    vec2 inside = fract(dice.xy - center / u_span) - 0.5;
    vec3 foot = rain_landing(vec3(center + inside * u_span, u_level).xzy);
    float age = fract(clock);
    for (int i = 0; i < RAIN_DROPLETS; i++) {
        vec2 luck = fract(dice.zw * 37.0 + float(i) * vec2(0.618, 0.379));
        v_droplets[i] = vec2(1.8 * luck.x - 0.9, 1.0 + 1.6 * luck.y - 1.1 * age) * age;
    }
    v_splash = vec3(0.0);
    rain_hide();
    if (rain_unseen(foot)) return;
#ifdef fx_has_u_rain_floorless
    if (foot.y < u_level + 1e-3) return;
#endif

    float distance_m = max((u_view_projection * vec4(foot, 1.0)).w, NEAREST_M);
    float half_width = 1.5 * CROWN_M * (0.6 + 0.8 * dice.z * dice.z);
    float pixel = distance_m / (rain_focal_length() * half_width);
#ifdef fx_has_u_focus
    pixel *= length(vec2(1.0, 2.0 * focus_radius(distance_m) * u_resolution.y));
#endif
    float fade = smoothstep(0.0, 0.15, 0.5 - max(abs(inside.x), abs(inside.y)));
    v_color = rain_color(foot + vec3(0.0, 0.05, 0.0), fade * min(0.25 * u_gain, 1.0), 0.7);
    v_splash = vec3(age, pixel, dice.w);

    vec2 corner = quad_corner() * (1.0 + pixel) + vec2(0.0, 1.0);
#ifdef RAIN_GRADED // seen from below, its soft edge would show through a thin roof
    if (foot.y > u_camera.y) corner.y = max(corner.y, 0.2);
#endif
    vec3 right = vec3(u_view[0][0], u_view[1][0], u_view[2][0]);
    vec3 position = foot + (right * corner.x + vec3(0.0, corner.y, 0.0)) * half_width;
    gl_Position = u_view_projection * vec4(position, 1.0);
    v_shape = SCREEN_LINEAR_WRITE(vec4(corner, 0.0, 0.0));
}
