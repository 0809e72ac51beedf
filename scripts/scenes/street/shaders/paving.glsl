// What the ground is made of at each x and z: the world's asphalt with ironwork and paint, setts in
// the gutters, kerbstones, and slabs. Its uniforms come from the plan.
#include "fx/ground_hook.glsl"

uniform float u_kerb_x, u_block_m, u_crossing_z;
uniform vec2 u_ends_z;  // of the pavements
uniform vec2 u_drain_z; // of one drain, and from each to the next

const float KERB_M = 0.22, GUTTER_M = 0.36, LINE_M = 0.52; // the last is from the kerb

float road_paint(vec2 xz, vec2 pixel) {
    float from_crossing = xz.y - u_crossing_z, line_x = u_kerb_x - LINE_M;
    float bars =
        paving_stripes(xz.x / 0.9, 0.5, pixel.x / 0.9) * paving_band(from_crossing, 1.5, pixel.y);
    float stop = paving_band(from_crossing - 2.7 * sign(xz.x), 0.15, pixel.y);
    float centre =
        paving_band(xz.x, 0.06, pixel.x) * paving_stripes(xz.y / 6.0, 0.55, pixel.y / 6.0);
    float edges = paving_band(abs(xz.x) - line_x, 0.05, pixel.x);
    return max((bars + stop) * step(abs(xz.x), line_x - 0.06),
               (centre + edges) * step(2.9, abs(from_crossing)));
}

void ground_hook(inout Paving paving) {
    vec2 xz = paving.xz;
    Paving bare = paving_begin(u_grime, xz);
    float past_kerb = abs(xz.x) - u_kerb_x;
    ground_puddles = 0.25;
    if (xz.y < u_ends_z.x || xz.y > u_ends_z.y || past_kerb > u_block_m) return;

    ground_puddles = 0.0; // the road's own shape holds its water
    if (past_kerb > -0.02) {
        paving = bare;
        paving_stone(paving);
        paving.albedo *= 0.62;
        if (past_kerb > KERB_M) {
            paving_blocks(paving, vec2(past_kerb - KERB_M, xz.y), vec2(0.6, 0.9), 0.016, 0.035);
            ground_puddles = 0.38;
        }
    } else if (past_kerb > -GUTTER_M) {
        paving = bare;
        paving.albedo *= vec3(0.13, 0.125, 0.12);
        paving_blocks(paving, vec2(past_kerb + GUTTER_M, xz.y), vec2(0.12, 0.22), 0.018, 0.16);
    } else {
        vec3 paint = past_kerb > -LINE_M - 0.06 ? vec3(0.42, 0.3, 0.07) : vec3(0.6, 0.6, 0.56);
        paving_paint(paving, paint, road_paint(xz, paving.pixel));
    }
    float from_drain = mod(xz.y - u_drain_z.x + 0.5 * u_drain_z.y, u_drain_z.y) - 0.5 * u_drain_z.y;
    paving_ironwork(paving, vec2(xz.x - 0.55, mod(xz.y + 22.4, 24.0) - 12.0),
                    vec2(past_kerb + 0.2, from_drain));
    // Silt and shade gather at the foot of the kerb.
    if (past_kerb < 0.0) paving.albedo *= 1.0 - 0.6 * smoothstep(-0.2, 0.0, past_kerb);
}
