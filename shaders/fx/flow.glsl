// The water of `fx.flow`, in either stage. Its uniforms are `water.uniforms`.
#include "fx/tiling_noise.glsl"

uniform sampler2D u_flow_surface, u_flow_motion;
uniform vec4 u_flow_area;  // its corner, and one over its size
uniform float u_flow_fade; // the metres over which it fades out at its edges

struct Flow {
    float depth;   // metres above the bare ground; negative on a bank
    float foam;    // from 0 to about 1
    float churn;   // m/s, where a solid drives through it
    vec2 slope;    // of its surface, along x and z
    vec2 velocity; // m/s
    float inside;  // 1 on the grid, and 0 off it
};

Flow flow_at(vec2 xz) {
    vec2 uv = (xz - u_flow_area.xy) * u_flow_area.zw,
         within = (0.5 - abs(uv - 0.5)) / u_flow_area.zw;
    float inside = smoothstep(-1e-3, u_flow_fade, min(within.x, within.y));
    vec4 surface = textureLod(u_flow_surface, uv, 0.0),
         motion = inside * textureLod(u_flow_motion, uv, 0.0);
    return Flow(surface.r, inside * surface.g, inside * surface.a, motion.xy, motion.zw, inside);
}

// A pattern that drifted for ever would be torn apart. So two copies each drift for a moment, and
// one fades in as the other fades out. Look it up at `first` and `second`, and mix by `blend`.
struct FlowDrift {
    vec2 first, second;
    float blend;
    ivec2 turns; // which turn each copy is on, to vary it
};

const float FLOW_DRIFT_S = 0.5;

// `seconds` may wrap at 64.
FlowDrift flow_drift(vec2 xz, vec2 velocity, float seconds) {
    // Places take turns, or the whole surface would pulse.
    float cycles = seconds / FLOW_DRIFT_S +
                   0.5 * (sin(2.3 * xz.x + 1.1 * xz.y) + sin(1.9 * xz.y - 0.8 * xz.x));
    vec2 both = cycles + vec2(128.0, 128.5), age = (fract(both) - 0.5) * FLOW_DRIFT_S;
    return FlowDrift(xz - velocity * age.x, xz - velocity * age.y, abs(2.0 * fract(both.x) - 1.0),
                     ivec2(both) % 128);
}

// Four noises around 0 with an rms of about 1, whose features are `size_m` across, and drift.
vec4 flow_noise(FlowDrift drift, float size_m, mat2 turn) {
    const vec2 CELLS = vec2(256.0);
    vec4 first = tiling_noise(turn * drift.first / (256.0 * size_m), CELLS, 2 * drift.turns.x);
    vec4 second =
        tiling_noise(turn * drift.second / (256.0 * size_m), CELLS, 2 * drift.turns.y + 1);
    float b = drift.blend;
    return 4.6 * (mix(first, second, b) - 0.5) * inversesqrt(b * b + (1.0 - b) * (1.0 - b));
}

// What is finer than the grid, for a pixel `pixel_m` wide. xy is the slope of the wrinkles on a
// current, z the variance of those too fine to show, and w the share that foam covers.
vec4 flow_detail(Flow flow, FlowDrift drift, float pixel_m) {
    float speed = length(flow.velocity);
    vec2 along = flow.velocity / (speed + 0.02);
    // Water is glassy until it outruns its slowest ripple, at 0.23 m/s.
    float strength = 0.012 * smoothstep(0.02, 0.2, speed) + 0.022 * smoothstep(0.15, 0.9, speed) +
                     0.06 * min(flow.foam, 1.0);
    vec2 shown = 1.0 - smoothstep(0.4, 1.5, pixel_m / vec2(0.07, 0.022));
    vec4 broad = shown.x * flow_noise(drift, 0.07, mat2(0.8, 0.6, -0.6, 0.8)), fine = vec4(0.0);
#ifdef FLOW_ONE_LAYER
    shown.y = 0.0;
#else
    drift.first += 0.012 * broad.yx, drift.second += 0.012 * broad.yx;
    fine = shown.y * flow_noise(drift, 0.022, mat2(0.47, -0.88, 0.88, 0.47));
#endif
    // Their crests lie mostly across the current.
    vec2 slope = 0.7 * broad.xy + 0.7 * fine.xy;
    slope = strength * mix(slope, along * dot(along, slope), 0.45);
    // Short ripples stand still against a current, along the waves that the grid holds.
    float steepness = length(flow.slope), standing = shown.y * smoothstep(0.2, 0.5, speed);
    slope += flow.slope * (standing * (0.5 + 1.2 * sin(1100.0 * flow.depth + 0.6 * broad.w)) /
                           (1.0 + 8.0 * steepness));
    float hidden = 0.15 * strength * strength * (2.0 - dot(shown, shown));
    // Thin foam is specks that crowd along the noise's zero lines, and it closes up as it thickens.
    float foam = smoothstep(0.0, 0.8, flow.foam),
          sharp = 1.0 - smoothstep(0.4, 1.2, pixel_m / 0.006);
    float lace = 1.0 - smoothstep(0.0, 0.7 + foam, abs(0.85 * broad.z + 0.4 * fine.z));
    float covered = foam * mix(0.4 + 0.25 * foam, lace * (0.7 + 0.15 * fine.w), shown.x);
#ifndef FLOW_ONE_LAYER
    if (sharp * foam > 0.0) {
        float specks = flow_noise(drift, 0.006, mat2(0.94, 0.34, -0.34, 0.94)).x;
        covered = mix(covered, smoothstep(0.5, 2.0, specks + 3.0 * covered - 0.7),
                      0.75 * sharp * min(8.0 * foam, 1.0));
    }
#endif
    return vec4(slope, hidden, 0.85 * clamp(covered, 0.0, 1.0));
}
