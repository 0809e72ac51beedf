// Falling drops that keep no state: each wraps around a box that follows the camera.
#include "fx/gusts.glsl"
#include "fx/internal/rain.glsl"

uniform vec3 u_box;
uniform float u_inner; // metres from the eye that a smaller box fills
uniform int u_layer;
uniform float u_weight;
uniform float u_size_slope;
uniform float u_least_mm;
uniform vec3 u_wind;
uniform vec3 u_drift; // how far the wind has carried the air, in boxes, wrapped
uniform vec3 u_creep; // how far a drop at SPEED_STEP has come, in boxes, wrapped

// Speeds are whole steps of this many m/s, so that one wrapped travel serves every size of drop.
const float SPEED_STEP = 0.1;
const float GUST_SPEED = 6.0; // m/s

void main() {
    vec4 start = scatter(quad_index(), 2 * u_layer);
    vec4 dice = scatter(quad_index(), 2 * u_layer + 1);
    float diameter_mm = raindrop_diameter(start.w, u_size_slope, u_least_mm);
    vec2 eddy = floor(5.0 * dice.xy) - 2.0;
    vec3 steps = vec3(eddy.x, -round(raindrop_speed(diameter_mm) / SPEED_STEP), eddy.y);

    vec3 center = rain_ahead(u_box);
    center.y = max(center.y, u_level + 0.4 * u_box.y);
    vec3 inside = fract(start.xyz + u_drift + steps * u_creep - center / u_box) - 0.5;
    vec3 head = center + inside * u_box;
    vec3 velocity = u_wind + steps * SPEED_STEP;
    float gathered = 1.0;
#ifdef fx_has_u_gust
    // A gust shears the rain about eye height, so that drops move the way their streaks point.
    float blow = gust_at(vec3(head.x, 0.0, head.z));
    vec3 added = vec3(u_gust.x, 0.0, u_gust.y) * (GUST_SPEED * blow);
    head += added * ((head.y - u_camera.y) / min(velocity.y, -4.0));
    velocity += added * min(-0.25 * velocity.y, 1.0);
    gathered = gust_rain(head, blow);
#endif
    rain_hide();
    if (rain_unseen(head)) return;

    vec3 margin = 0.5 - abs(inside);
    float fade = smoothstep(0.0, 0.08, min(margin.x, min(margin.y, margin.z)));
    fade *= smoothstep(0.6 * u_inner, u_inner + 1e-3, distance(head, u_camera));
    if (head.y < rain_landing(head).y) fade = 0.0;
    float weight = u_weight * (0.25 + 2.25 * dice.z * dice.z); // uneven, but the same on average
    rain_streak(head, velocity, diameter_mm, weight * gathered, fade);
}
