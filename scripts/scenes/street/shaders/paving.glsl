// What the ground is made of at each x and z: asphalt with its patches, cracks, ironwork and paint,
// setts in the gutters, kerbstones, and slabs.
#include "fx/paving.glsl"

uniform sampler2D u_grime;

const float KERB_X = 3.5, SLABS_X = 3.72, GUTTER_X = 3.14, CROSSING_Z = -14.8;

float road_paint(vec2 xz, vec2 pixel) {
    float from_crossing = xz.y - CROSSING_Z;
    float bars =
        paving_stripes(xz.x / 0.9, 0.5, pixel.x / 0.9) * paving_band(from_crossing, 1.5, pixel.y);
    float stop = paving_band(from_crossing - 2.7 * sign(xz.x), 0.15, pixel.y);
    float centre =
        paving_band(xz.x, 0.06, pixel.x) * paving_stripes(xz.y / 6.0, 0.55, pixel.y / 6.0);
    float edges = paving_band(abs(xz.x) - 2.98, 0.05, pixel.x);
    return max((bars + stop) * step(abs(xz.x), 3.0),
               (centre + edges) * step(2.9, abs(from_crossing)));
}

Paving paving_at(vec2 xz) {
    Paving paving = paving_begin(u_grime, xz);
    float out_x = abs(xz.x);
    if (out_x > KERB_X - 0.02 && xz.y > -77.0) {
        paving_stone(paving);
        if (out_x > SLABS_X)
            paving_blocks(paving, vec2(out_x - SLABS_X, xz.y), vec2(0.6, 0.9), 0.016, 0.035);
        else
            paving.relief += 0.01;
    } else if (out_x > GUTTER_X) {
        paving.albedo *= vec3(0.13, 0.125, 0.12);
        paving_blocks(paving, vec2(out_x - GUTTER_X, xz.y), vec2(0.12, 0.22), 0.018, 0.16);
    } else {
        paving_asphalt(paving);
        vec3 paint = out_x > 2.92 ? vec3(0.42, 0.3, 0.07) : vec3(0.6, 0.6, 0.56);
        paving_paint(paving, paint, road_paint(xz, paving.pixel));
    }
    paving_ironwork(paving, vec2(xz.x - 0.55, mod(xz.y + 22.4, 24.0) - 12.0),
                    vec2(out_x - 3.3, mod(xz.y + 21.0, 20.0) - 10.0));
    // Silt and shade gather at the foot of the kerb.
    if (out_x < KERB_X) paving.albedo *= 1.0 - 0.6 * smoothstep(3.3, 3.5, out_x);
    return paving;
}
