// Open water, for `water:surface`: blended over its bed, or refracting a copy of the picture.
#define WATER_SURFACE
#include "fx/water.glsl"

uniform sampler2D u_behind; // alpha: the height of what each pixel shows
uniform float u_depth, u_least_depth;
uniform mat4 u_view_projection;
uniform vec3 u_camera;

in vec3 v_position;
out vec4 color;

vec2 screen_uv(vec3 position) {
    vec4 clip = u_view_projection * vec4(position, 1.0);
    return clip.xy / clip.w * 0.5 + 0.5;
}

void main() {
#ifdef WATER_SHEET
    vec3 level = v_position;
#else
    vec3 level = vec3(v_position.x, u_water_level, v_position.z);
#endif
    vec3 rings = water_rings(level, u_camera, water_exposure(level));
    vec3 through;
#ifdef WATER_REFRACT
    vec4 straight = textureLod(u_behind, screen_uv(v_position), 0.0);
    float depth_m = clamp(v_position.y - straight.a, 0.0, u_depth);
    // Only the ripples' part of the bend is applied. The picture holds nothing of what level water
    // would bring into view from behind a wall or a floating ball.
    vec3 ray = normalize(v_position - u_camera);
    vec2 shift = refraction_shift(ray, ripples_normal(rings.xy), depth_m) -
                 refraction_shift(ray, vec3(0.0, 1.0, 0.0), depth_m);
    vec3 bed = v_position + ray * depth_m / max(-ray.y, 0.1);
    vec4 bent = textureLod(u_behind, screen_uv(bed + vec3(shift.x, 0.0, shift.y)), 0.0);
    vec4 behind = bent.a < v_position.y ? bent : straight;
    depth_m = clamp(v_position.y - behind.a, 0.0, u_depth);
    vec3 surface = water_open(v_position, u_camera, rings, depth_m, through);
    color = vec4(surface + through * behind.rgb, 1.0);
#else
    float depth_m = u_depth, shown = 1.0;
#if defined(WATER_SHEET)
    depth_m = clamp(water_flow.depth, 0.0, u_depth);
    shown = water_flow.inside * smoothstep(0.0, 0.003, water_flow.depth - u_least_depth);
#elif defined(WATER_FLOW)
    shown = 1.0 - water_flow.inside;
#endif
    vec3 surface = water_open(v_position, u_camera, rings, depth_m, through);
    color = shown * vec4(surface, 1.0 - dot(through, vec3(0.2126, 0.7152, 0.0722)));
#endif
}
