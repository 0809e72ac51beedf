// Beads and rivulets on glass and lacquer, in the fragment stage. Its uniforms come from
// `fx.wetness`.
//
//     float wiped;
//     WetDrop drop = glass_drops(v_position, normal, length(fwidth(v_position)), wiped);
//     normal = normalize(normal + drop.lean * drop.cover);
#include "fx/internal/wet_patterns.glsl"

uniform float u_wet_amount, u_wet_flow, u_wet_clock, u_wet_drop;
uniform bool u_wet_plain, u_wet_coarse;

// `position` and `normal` are in any space that has y up and moves with the surface. `pixel_m` is a
// pixel's width there. `wiped` is 1 along the paths that running drops keep clear.
WetDrop glass_drops(vec3 position, vec3 normal, float pixel_m, out float wiped) {
    WetDrop drops = WetDrop(0.0, vec3(0.0));
    float radius_m = max(u_wet_drop, 1e-4), pixel = max(0.7 * pixel_m / radius_m, 1e-3);
    float shown = u_wet_amount * (1.0 - smoothstep(2.5, 4.0, pixel));
    wiped = 0.0;
    if (u_wet_plain || shown <= 0.0) return drops;

    vec3 point = position / radius_m;
    float steep = 1.0 - smoothstep(0.6, 0.85, abs(normal.y));
    vec3 across = abs(normal.x) > abs(normal.z) ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
    WetDrop runs =
        wet_runs(vec2(dot(point, across), point.y), 5, pixel, 0.8 * u_wet_flow, u_wet_clock, wiped);
    runs = WetDrop(runs.cover * steep, across * runs.lean.x + vec3(0.0, runs.lean.y, 0.0));
    wiped *= steep * shown;
    if (!u_wet_coarse && pixel < 1.5) {
        float share = 0.45 * (1.0 - wiped);
        drops = wet_beads(point, normal, 2.6, pixel, share, step(1e-3, u_wet_flow), u_wet_clock);
    }
    drops = wet_over(drops, runs);
    drops.cover *= shown;
    return drops;
}
