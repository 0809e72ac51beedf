// What drawing needs of the water, for "fx/flow.glsl". Foam drifts with the current.
#include "fx/internal/flow/grid.glsl"
#include "fx/noise.glsl"

uniform sampler2D u_terrain;
uniform sampler2D u_surface; // as it was
uniform float u_dt;
layout(location = 0) out vec4 surface; // depth over the bare ground, foam, calm depth, churn
layout(location = 1) out vec4 motion;  // slope and velocity

const float FOAM_S = 2.0, CALM_S = 2.0;

vec4 wetness(vec4 depth) { return smoothstep(0.0005, 0.004, depth); }

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    vec4 c = flow_cell(at), terrain = texelFetch(u_terrain, at, 0);
    vec4 w = flow_cell(at - ivec2(1, 0)), e = flow_cell(at + ivec2(1, 0));
    vec4 s = flow_cell(at - ivec2(0, 1)), n = flow_cell(at + ivec2(0, 1));
    vec4 depths = vec4(w.r, e.r, s.r, n.r), wet = wetness(depths);
    vec4 rises = (vec4(w.a, e.a, s.a, n.a) - c.a) + (depths - c.r);
    float own_wet = wetness(vec4(c.r)).x, neighbours = dot(wet, vec4(1.0));

    // A dry cell takes the level beside it, so that the water meets a bank or a wall level.
    bool blocked = terrain.r > terrain.b;
    float above = (c.a - terrain.b) + c.r;
    float own = blocked ? mix(c.r, above, own_wet) : above;
    float beside = above + dot(wet, rises) / max(neighbours, 1e-6);
    float depth =
        mix(own, blocked ? beside : min(beside, own), (1.0 - own_wet) * min(neighbours, 1.0));

    vec4 joined = wet * own_wet;
    vec2 slope = (joined.yw * rises.yw - joined.xz * rises.xz) / max(joined.yw + joined.xz, 1.0);
    slope = clamp(slope / u_cell, -1.0, 1.0);
    vec2 behind = vec2(w.g, s.b) * vec2(greaterThan(at, ivec2(0)));
    vec2 velocity = 0.5 * (c.gb + behind);

    vec2 from = (gl_FragCoord.xy - u_dt * velocity / u_cell) / vec2(u_cells);
    float foam = textureLod(u_surface, from, 0.0).g, calm = texelFetch(u_surface, at, 0).b;
    float displaced = c.a - terrain.r;
    // Air is drawn in where fast water runs into slow, and where something is driven through it.
    float squeeze = max(dot(behind - c.gb, vec2(1.0)) - 0.1, 0.0) * own_wet;
    float churn = smoothstep(0.0, 0.004, displaced) * min(length(velocity), 2.0);
    // A current also trails it from what it strikes: obstacles, and stones on its bed.
    vec2 current = abs(velocity) * smoothstep(0.004, 0.012, c.r);
    vec4 walls = step(c.r + 0.02, vec4(w.a, e.a, s.a, n.a) - c.a) * float(!blocked);
    float struck = dot(walls, max(current.xxyy - 0.08, 0.0));
    // Behind an obstacle, fast water rubs against slack.
    vec4 deep = smoothstep(0.008, 0.016, min(depths, c.r));
    struck += 0.4 * dot(deep, max(abs(vec4(w.b, e.b, s.g, n.g) - c.bbgg) - 0.09, 0.0));
    float stone = step(0.985, noise_random(ivec3(floor(flow_place(at) / 0.07), 5)).x);
    stone *= max(length(current) - 0.15, 0.0);
    // These lie within one cell, so a wider cell gets less of them.
    float width_m = max(sqrt(u_cell.x * u_cell.y), 0.04);
    foam += u_dt *
            ((0.7 * squeeze + 1.6 * struck + 0.4 * stone) / width_m + 5.0 * max(churn - 0.4, 0.0));
    foam = min(foam, 1.5) * exp(-u_dt / (FOAM_S * mix(0.1, 1.0, own_wet)));
    // Steps that half floats would lose are not taken at all.
    calm = mix(calm, max(depth, 0.0), u_dt > 0.0 ? max(1.0 - exp(-u_dt / CALM_S), 0.008) : 1.0);
    surface = clamp(vec4(depth, foam, calm, churn), -6e4, 6e4);
    motion = vec4(slope, velocity);
}
