// A drop that swells at a point and then falls, as a quad that faces the eye. It keeps no state.
#include "fx/cover.glsl"
#include "fx/focus.glsl"
#include "fx/lighting.glsl"
#include "fx/noise.glsl"

in vec3 a_position; // where it hangs
in vec2 a_uv;       // the corner: each is -1 or 1
in mat4 a_model;
uniform mat4 u_view_projection, u_projection;
uniform vec2 u_resolution;
uniform vec3 u_camera;
uniform float u_level;
uniform float u_drip_radius; // metres
uniform float u_drip_share;  // of the points, that drip
uniform float u_drip_clock;  // from 0 to 1 over CYCLE_S
out vec2 v_place;            // from the drop's centre, in its radii
flat out vec3 v_shape;       // the streak's length and a pixel, in radii; its opacity
flat out vec3 v_glow;        // the mean of its surroundings
flat out vec3 v_glint;

const float CYCLE_S = 60.0, GRAVITY = 9.81, SHUTTER_S = 1.0 / 60.0;
const float FALL_S = 0.9;   // the longest fall that is drawn, which is 4 m
const float REACH_M = 0.25; // how far under cover an edge is still fed

// 1 if rain falls on or beside the point.
float fed(vec3 point) {
#ifdef DRIP_COVER
    for (int i = 0; i < 6; i++) {
        vec2 around = vec2(cos(1.047 * float(i)), sin(1.047 * float(i)));
        vec3 beside = point + vec3(around.x, 0.0, around.y) * REACH_M;
        if (cover_landing(beside).y < point.y + REACH_M) return 1.0;
    }
    return 0.0;
#else
    return 1.0;
#endif
}

// A lamp behind a drop lights it most.
float spark(vec3 to_lamp, vec3 to_eye) {
    float behind = 0.5 - 0.5 * dot(to_lamp, to_eye);
    return 0.25 + 2.0 * behind * behind * behind;
}

// A drop is a wide-angle lens: it shows all of its surroundings, and every lamp as a spark.
void light_drop(vec3 position) {
    vec3 to_eye = normalize(u_camera - position), up = vec3(0.0, 1.0, 0.0);
    v_glow = 0.5 * (lighting_ambient(position, up) + lighting_ambient(position, -to_eye));
    v_glint = u_sun_irradiance * 0.3;
    vec3 to_lamp;
    for (int i = 0; i < u_lamp_count; i++) {
        vec3 irradiance = lighting_lamp(i, position, to_lamp);
        v_glint += irradiance * spark(to_lamp, to_eye);
    }
    ivec2 near = lighting_local_lamps(position);
    for (int k = near.x; k < near.y; k++) {
        float spread;
        vec3 irradiance = lighting_local_lamp(k, position, to_lamp, spread);
        v_glint += irradiance * spark(to_lamp, to_eye);
    }
    v_glow += 0.1 * v_glint;
    v_glint += v_glow;
}

void main() {
    vec3 point = (a_model * vec4(a_position, 1.0)).xyz;
    vec3 dice = noise_random(ivec3(gl_VertexID / 4, ivec2(floor(a_position.xz))));
    float drops = floor(mix(16.0, 56.0, dice.y * dice.y)); // whole, so that the clock wraps unseen
    float period_s = CYCLE_S / drops, age = fract(u_drip_clock * drops + dice.z) * period_s;
    // One quad shows a drop as it falls, and then the next as it swells.
    float fall_s = min(sqrt(2.0 * max(point.y - u_level, 0.0) / GRAVITY), FALL_S);
    float falling = age < fall_s ? age : 0.0;
    float swell = age < fall_s ? 1.0 : (age - fall_s) / (period_s - fall_s);
    float radius =
        u_drip_radius * mix(0.75, 1.15, fract(dice.x * 37.0)) * mix(0.3, 1.0, sqrt(swell));
    float neck = age < fall_s ? 0.0 : 1.5 * radius * pow(max(swell, 1e-3), 12.0);
    float drop_m = 0.5 * GRAVITY * falling * falling;
    float streak_m = max(min(GRAVITY * falling * SHUTTER_S, drop_m), neck);
    vec3 centre = point - vec3(0.0, 0.6 * radius + neck + drop_m, 0.0);

    v_place = vec2(0.0);
    v_shape = v_glow = v_glint = vec3(0.0);
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    vec4 head = u_view_projection * vec4(centre, 1.0);
    vec4 tail = u_view_projection * vec4(centre + vec3(0.0, streak_m, 0.0), 1.0);
    if (dice.x >= u_drip_share || min(head.w, tail.w) < 0.05 || fed(point) < 0.5) return;

    // Under a pixel it is drawn a pixel wide and fainter, though less so than is true.
    float true_px = radius * 0.5 * u_resolution.y * abs(u_projection[1][1]) / head.w;
    float radius_px = max(true_px, 0.7);
    float sharpness = 1.0;
#ifdef fx_has_u_focus
    sharpness = radius_px / length(vec2(radius_px, focus_radius(head.w) * u_resolution.y));
    radius_px /= sharpness;
#endif
    vec2 back = (tail.xy / tail.w - head.xy / head.w) * 0.5 * u_resolution;
    float streak = length(back) / radius_px;
    back = streak > 1e-3 ? normalize(back) : vec2(0.0, 1.0);
    float opacity = sharpness * true_px / radius_px * max(inversesqrt(1.0 + 0.5 * streak), 0.35);
    opacity *=
        lighting_clarity(distance(centre, u_camera)) * min(8.0 * (1.0 - falling / FALL_S), 1.0);
    v_shape = vec3(streak, 1.0 / radius_px, opacity);
    light_drop(centre);

    v_place = a_uv * (1.0 + v_shape.y) + vec2(0.0, a_uv.y > 0.0 ? streak : 0.0);
    vec2 offset = (vec2(back.y, -back.x) * v_place.x + back * v_place.y) * radius_px;
    gl_Position = head;
    gl_Position.xy += offset * 2.0 / u_resolution * head.w;
    if (a_uv.y > 0.0) gl_Position.z = tail.z / tail.w * head.w;
}
