// What the vertex shaders of streaks, drips and splashes share.
#include "fx/cover.glsl"
#include "fx/focus.glsl"
#include "fx/internal/quads.glsl"
#include "fx/internal/scatter.glsl"
#include "fx/internal/screen_linear.glsl"
#include "fx/lighting.glsl"
#include "fx/raindrop.glsl"

#ifndef RAIN_LAMPS
#define RAIN_LAMPS LIGHTING_MAX_LAMPS
#endif

uniform mat4 u_view;
uniform mat4 u_projection;
uniform mat4 u_view_projection;
uniform vec2 u_resolution;
uniform vec3 u_camera;
uniform float u_level; // of the ground or the water: nothing falls below it
uniform vec3 u_glow;   // cd/m2
uniform float u_gain;
uniform float u_shutter; // seconds
uniform vec3 u_camera_velocity;

flat out vec4 v_color; // premultiplied
SCREEN_LINEAR out vec4 v_shape;

const float MOST_OPACITY = 0.5;
const float NEAREST_M = 0.3;

// The middle of a box of that size that lies just ahead of the camera.
vec3 rain_ahead(vec3 box) {
    return u_camera - 0.42 * box * vec3(u_view[0][2], u_view[1][2], u_view[2][2]);
}

// Pixels that a metre covers at a distance of a metre.
float rain_focal_length() { return 0.5 * u_resolution.y * u_projection[1][1]; }

// Where a drop that is aimed through `position` ends.
vec3 rain_landing(vec3 position) {
#ifdef RAIN_COVER
    vec3 landing = cover_landing(position);
    return vec3(landing.x, max(landing.y, u_level), landing.z);
#else
    return vec3(position.x, u_level, position.z);
#endif
}

// The premultiplied colour of water in the air. A drop is a wide-angle lens, so it shows the mean
// of its surroundings. `spray` is the share of lamplight that it scatters as white foam does.
vec4 rain_color(vec3 position, float opacity, float spray) {
    vec3 to_eye = u_camera - position;
    float distance_m = length(to_eye);
    to_eye /= distance_m;
    vec3 light =
        lighting_ambient(position, normalize(vec3(0.0, 0.3, 0.0) - to_eye)) + u_glow * u_exposure;
    light += u_sun_irradiance * raindrop_phase(-dot(u_sun_direction, to_eye));
    for (int i = 0; i < RAIN_LAMPS; i++) { // a constant, so that it is unrolled
        if (i >= u_lamp_count) continue;
        vec3 to_lamp;
        vec3 irradiance = lighting_lamp(i, position, to_lamp);
        light += irradiance * mix(raindrop_phase(-dot(to_lamp, to_eye)), 1.0 / BRDF_PI, spray);
    }
    ivec2 near = lighting_local_lamps(position);
    for (int k = near.x; k < near.y; k++) {
        vec3 to_lamp;
        float spread;
        vec3 irradiance = lighting_local_lamp(k, position, to_lamp, spread);
        light += irradiance * mix(raindrop_phase(-dot(to_lamp, to_eye)), 1.0 / BRDF_PI, spray);
    }
    return vec4(light, 1.0) * opacity * lighting_clarity(distance_m);
}

// Whether a drop at `head` is so far out of view that no streak of it can show.
bool rain_unseen(vec3 head) {
    vec4 clip = u_view_projection * vec4(head, 1.0);
    float margin = 15.0 * u_shutter * u_projection[1][1]; // for a drop at 15 m/s
    return max(abs(clip.x), abs(clip.y)) > clip.w + margin;
}

// Hides this corner. Every output must still be written.
void rain_hide() {
    v_color = vec4(0.0);
    v_shape = vec4(0.0);
    gl_Position = QUAD_HIDDEN;
}

// Places this corner of the streak of a drop that is now at `head`. The drop stands for `weight`
// real ones, and `fade` scales the result.
void rain_streak(vec3 head, vec3 velocity, float diameter_mm, float weight, float fade) {
    vec4 front = u_view_projection * vec4(head, 1.0);
    vec3 travel = (velocity - u_camera_velocity) * u_shutter;
    vec4 back = front - u_view_projection * vec4(travel, 0.0);
    // An orthographic view has no distance in w, and no near drops to hide.
    float nearness = u_projection[3][3] == 0.0 ? min(front.w, back.w) : 1e3;
    fade *= smoothstep(NEAREST_M, 2.0 * NEAREST_M, nearness);
    // A near drop that stood for many would be a bar across the picture.
    weight = min(weight, max(1.0, weight * nearness * nearness / 9.0));
    rain_hide();
    if (fade <= 0.0) return;

    vec2 along = (front.xy / front.w - back.xy / back.w) * 0.5 * u_resolution;
    float streak = length(along);
    along = streak > 1e-4 ? along / streak : vec2(0.0, -1.0);
    float diameter = 1e-3 * diameter_mm * rain_focal_length() / front.w;
    float width = max(diameter, 1.0);
    float opacity = raindrop_opacity(diameter, width, streak) * weight * u_gain;
    opacity = min(opacity, MOST_OPACITY);
#ifdef fx_has_u_focus
    // Out of focus, the same light covers a wider streak.
    float blurred = length(vec2(width, 2.0 * focus_radius(front.w) * u_resolution.y));
    opacity *= width * (streak + width) / (blurred * (streak + blurred));
    width = blurred;
#endif
    v_color = rain_color(head, fade * opacity, 0.0);

    // Half a pixel of margin lets the fragment shader filter the edges.
    vec2 corner = quad_corner();
    vec2 offset = vec2(-along.y, along.x) * corner.x * 0.5 * (width + 1.0);
    offset += along * corner.y * 0.5 * width;
    gl_Position = corner.y > 0.0 ? front : back;
    gl_Position.xy += offset * 2.0 / u_resolution * gl_Position.w;
    // A falling drop wobbles at some 100 Hz, and glints once in each wobble.
    float wobbles = 250.0 * u_shutter / diameter_mm * (0.5 + 0.5 * corner.y);
    wobbles = min(wobbles, 0.1 * streak) + 40.0 * diameter_mm;
    float edge = 0.5 * (width + 1.0);
#ifdef fx_has_u_focus
    // Its sides soften over a third of its width, and it gains what that takes away.
    float soft = min(edge, 1.5);
    v_color *= (1.0 - 0.5 / edge) / (1.0 - 0.5 / soft);
    edge = soft;
#endif
    v_shape = SCREEN_LINEAR_WRITE(vec4(corner, edge, wobbles));
}
