// The shapes of water on a surface, with y up. They need no uvs and keep no state. Lengths, and
// the width of a `pixel`, are in radii of a running drop.
// `clock` runs from 0 to 1 over WET_CYCLE_S; every pace is a whole number of turns in that time.
#include "fx/noise.glsl"

const float WET_CYCLE_S = 240.0; // as in fx/wetness.lua

// Slants a grid, so that no flat face of a model lies along its cells.
const mat3 WET_SLANT =
    mat3(0.6667, -0.3333, 0.6667, 0.6667, 0.6667, -0.3333, -0.3333, 0.6667, 0.6667);

// Water that stands proud of the surface. `lean` is the part of its normal that lies along the
// surface, over that at its rim: 0 at the summit and of length 1 at the edge.
struct WetDrop {
    float cover;
    vec3 lean;
};

// About the sine of so many turns. The real one takes a software renderer far longer.
vec3 wet_wave(vec3 turns) {
    vec3 t = 2.0 * fract(turns) - 1.0;
    return 4.0 * t * (abs(t) - 1.0);
}

WetDrop wet_over(WetDrop under, WetDrop over) {
    return WetDrop(max(under.cover, over.cover), mix(under.lean, over.lean, over.cover));
}

vec4 wet_corners(uvec4 keys) {
    keys = (keys ^ (keys >> 15u)) * 0x2c1b3c6du;
    keys = (keys ^ (keys >> 12u)) * 0x297a2d39u;
    return vec4(keys >> 8u) / 16777216.0;
}

// Smooth noise from 0 to 1 in w, and its gradient in xyz. It repeats every 256 along y.
vec4 wet_noise(vec3 point) {
    vec3 t = fract(point), ease = t * t * (3.0 - 2.0 * t);
    uvec3 cell = uvec3(ivec3(floor(point)));
    uvec4 keys =
        (cell.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u + (cell.z + uvec4(0, 0, 1, 1)) * 0x85ebca77u;
    vec4 low = wet_corners(keys + (cell.y & 255u) * 0xc2b2ae3du);
    vec4 rise = wet_corners(keys + ((cell.y + 1u) & 255u) * 0xc2b2ae3du) - low;
    vec4 level = low + rise * ease.y;
    vec2 along_x = mix(level.xy, level.zw, ease.z), along_z = mix(level.xz, level.yw, ease.x);
    vec2 rises = mix(rise.xy, rise.zw, ease.z);
    vec3 slope = vec3(along_x.y - along_x.x, mix(rises.x, rises.y, ease.x), along_z.y - along_z.x);
    return vec4(slope * 6.0 * t * (1.0 - t), mix(along_x.x, along_x.y, ease.x));
}

// Beads, where the surface cuts a ball in each cell of a grid. `share` of the cells have one. While
// `rain` is 1, each lands, dwindles and is replaced.
WetDrop wet_beads(vec3 point, vec3 normal, float cell, float pixel, float share, float rain,
                  float clock) {
    vec3 grid = WET_SLANT * point / cell;
    vec3 dice = noise_random(ivec3(floor(grid))), more = fract(dice * 61.0 + dice.yzx * 17.0);
    float age = fract(clock * floor(12.0 + 24.0 * more.y) + more.z);
    float radius = mix(0.27, 0.49, more.x);
    vec3 away = (fract(grid) - mix(vec3(radius), vec3(1.0 - radius), dice)) * WET_SLANT;
    radius *= smoothstep(0.0, 0.15, 1.15 * share - fract(more.y * 7.0));
    radius *= mix(1.0, smoothstep(0.0, 0.004, age) * sqrt(min(5.0 - 5.0 * age, 1.0)), rain);
    // On a wall a bead sags: wider below, and drawn out above.
    away *= 1.1 + 0.1 * wet_wave(1.1 * away.zxy + more);
    away.xz *= 1.0 + (1.0 - normal.y * normal.y) * (0.2 + 0.7 * away.y);
    float depth = dot(away, normal), foot = sqrt(max(radius * radius - depth * depth, 1e-8));
    vec3 along = away - normal * depth;
    float blur = pixel / cell, reach = length(along);
    float cover = clamp((foot - reach) / blur + 0.5, 0.0, 1.0) * smoothstep(0.25, 0.9, foot / blur);
    return WetDrop(cover, along / max(foot, reach));
}

// Drops that run down lanes in jerks, each with a thinning trail. `place` is across and up, and
// `lean` comes back in those axes. `flow` of the lanes are in use. `wiped` is where no bead lasts.
WetDrop wet_runs(vec2 place, int salt, float pixel, float flow, float clock, out float wiped) {
    const float LANE = 7.0;
    float lane = floor(place.x / LANE), y = place.y / LANE;
    vec3 dice = noise_random(ivec3(int(lane), salt, 0)),
         more = fract(dice * 61.0 + dice.yzx * 17.0);
    vec3 bends = wet_wave(y * vec3(0.095, 0.27, 0.68) * (0.7 + 0.6 * more) + dice);
    float middle = 0.5 + dot(bends, vec3(0.2, 0.09, 0.035));
    float across = (place.x / LANE - lane - middle) * LANE;

    float apart = mix(55.0, 120.0, dice.y);
    float turns = clock * floor(mix(40.0, 110.0, dice.z)) + more.x;
    turns += dot(wet_wave(fract(turns) * vec3(3.0, 7.0, 0.0)).xy, vec2(0.024, 0.007));
    float behind = fract(place.y / apart + turns) * apart;

    float used = smoothstep(0.0, 0.1, 1.1 * flow - dice.x), size = used * mix(0.8, 1.25, more.y);
    float nose = min(behind / 1.3 - 1.0, 0.0);
    float trail = (0.5 + 0.1 * bends.z) * (1.0 - smoothstep(0.25, 0.95, behind / apart));
    float width = sqrt(1.0 - nose * nose) * mix(1.0, trail, smoothstep(1.3, 6.0, behind));
    width = size * max(width, 0.4 * smoothstep(0.55, 0.9, flow - dice.x)); // some never stop
    float cover =
        clamp((width - abs(across)) / pixel + 0.5, 0.0, 1.0) * min(3.0 * width / pixel, 1.0);
    wiped = used * (1.0 - smoothstep(1.0, 1.8, abs(across)));
    vec2 lean = vec2(across / max(max(width, abs(across)), 1e-4) * sqrt(1.0 - nose * nose), nose);
    return WetDrop(cover, vec3(lean, 0.0));
}

// The slope of the rings that raindrops start in a film.
vec3 wet_rings(vec3 point, vec3 normal, float cell, float flow, float clock) {
    vec3 grid = WET_SLANT * point / cell;
    vec3 dice = noise_random(ivec3(floor(grid)) + 77);
    float age = min(fract(clock * floor(200.0 + 200.0 * dice.x) + dice.y) * 2.5, 1.0);
    vec3 away = (fract(grid) - 0.5) * WET_SLANT;
    float edge = 1.0 - smoothstep(0.35, 0.5, length(away));
    away -= normal * dot(away, normal);
    float reach = length(away), front = 9.0 * (reach - 0.45 * sqrt(age));
    float wave = wet_wave(vec3(0.8 * front)).x * max(1.0 - front * front, 0.0);
    return away / max(reach, 1e-4) * (wave * edge * (1.0 - age) * step(dice.z, flow));
}
