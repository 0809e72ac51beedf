// What the ground is made of at each x and z: asphalt with its patches, cracks, ironwork and paint,
// setts in the gutters, kerbstones, and slabs.
#include "fx/internal/tiling_noise.glsl"

uniform sampler2D u_grime;

struct Paving {
    vec3 albedo;
    vec2 slope;
    float relief; // metres above the mesh
    float roughness;
};

const float KERB_X = 3.5, SLABS_X = 3.72, GUTTER_X = 3.14, CROSSING_Z = -14.8;

// The share of a pixel that lies within `half_width` of 0, given its own width.
float band(float place, float half_width, float pixel) {
    return max(min(place + 0.5 * pixel, half_width) - max(place - 0.5 * pixel, -half_width), 0.0) /
           pixel;
}

// The same for stripes that repeat every 1 and cover `duty` of it, around whole numbers.
float stripes(float place, float duty, float pixel) {
    vec2 ends = place + 0.5 * duty + vec2(-0.5, 0.5) * pixel;
    vec2 covered = floor(ends) * duty + min(fract(ends), duty);
    return (covered.y - covered.x) / pixel;
}

// Blocks in a running bond along z, each with its own tone and tilt.
void lay_blocks(inout Paving paving, vec2 xz, vec2 size, float joint_m, float uneven, vec2 pixel) {
    vec2 place = xz / size;
    place.y += 0.5 * floor(place.x);
    vec4 luck = tiling_hash(ivec2(floor(place)), 4) - 0.5;
    float joint = max(stripes(place.x, joint_m / size.x, pixel.x / size.x),
                      stripes(place.y, joint_m / size.y, pixel.y / size.y));
    float crisp = 1.0 - smoothstep(0.3, 1.0, pixel.y / size.y);
    paving.albedo *=
        (1.0 + crisp * (0.45 * luck.x + luck.y * vec3(0.08, 0.0, -0.08))) * (1.0 - 0.8 * joint);
    paving.slope += crisp * uneven * luck.zw;
    paving.relief +=
        crisp * 0.15 * dot(uneven * luck.zw, (fract(place) - 0.5) * size) - 0.003 * joint;
    paving.roughness = mix(paving.roughness, 1.0, joint);
}

float road_paint(vec2 xz, vec2 pixel) {
    float from_crossing = xz.y - CROSSING_Z;
    float bars = stripes(xz.x / 0.9, 0.5, pixel.x / 0.9) * band(from_crossing, 1.5, pixel.y);
    float stop = band(from_crossing - 2.7 * sign(xz.x), 0.15, pixel.y);
    float centre = band(xz.x, 0.06, pixel.x) * stripes(xz.y / 6.0, 0.55, pixel.y / 6.0);
    float edges = band(abs(xz.x) - 2.98, 0.05, pixel.x);
    return max((bars + stop) * step(abs(xz.x), 3.0),
               (centre + edges) * step(2.9, abs(from_crossing)));
}

void lay_ironwork(inout Paving paving, vec2 xz, vec2 pixel) {
    vec2 from_cover = vec2(xz.x - 0.55, mod(xz.y + 22.4, 24.0) - 12.0);
    float radius = length(from_cover), blur = dot(abs(from_cover), pixel) / (radius + 1e-4) + 1e-4;
    float cover = band(radius, 0.4, blur);
    float studs =
        stripes(xz.x * 14.0, 0.6, pixel.x * 14.0) * stripes(xz.y * 14.0, 0.6, pixel.y * 14.0);
    vec2 from_grate = vec2(abs(xz.x) - 3.3, mod(xz.y + 21.0, 20.0) - 10.0);
    float grate = band(from_grate.x, 0.17, pixel.x) * band(from_grate.y, 0.3, pixel.y);
    float slots = grate * stripes(xz.x * 16.0, 0.5, pixel.x * 16.0);
    float gaps = max(slots, max(band(radius - 0.34, 0.012, blur),
                                0.7 * cover * (1.0 - studs) * step(radius, 0.31)));
    float iron = max(cover, grate);
    paving.albedo = mix(paving.albedo, vec3(0.075, 0.055, 0.045) * (1.0 - 0.9 * gaps), iron);
    paving.slope *= 1.0 - 0.7 * iron;
    paving.roughness = mix(paving.roughness, 0.25 + 0.75 * gaps, iron);
    paving.relief += 0.004 * cover;
}

Paving paving_at(vec2 xz) {
    vec2 pixel = fwidth(xz) + 1e-4;
    vec4 broad = texture(u_grime, xz / vec2(11.0, 17.0)), near = texture(u_grime, xz / 3.1);

    float tone = (0.55 + 0.5 * broad.r + 0.4 * near.r);
    float out_x = abs(xz.x);
    Paving paving = Paving(vec3(tone), 0.1 * (near.rb - 0.5), 0.0, 0.8);
    paving.relief = 0.014 * (near.r - 0.5) + 0.012 * (broad.b - 0.5);

    if (out_x > KERB_X - 0.02 && xz.y > -77.0) {
        paving.albedo *= vec3(0.19, 0.18, 0.165);
        paving.slope *= 0.35;
        paving.relief = 0.02 * (broad.r - 0.5) + 0.4 * paving.relief;
        if (out_x > SLABS_X)
            lay_blocks(paving, vec2(out_x - SLABS_X, xz.y), vec2(0.6, 0.9), 0.016, 0.035, pixel);
        else
            paving.relief += 0.01;
    } else if (out_x > GUTTER_X) {
        paving.albedo *= vec3(0.13, 0.125, 0.12);
        lay_blocks(paving, vec2(out_x - GUTTER_X, xz.y), vec2(0.12, 0.22), 0.018, 0.16, pixel);
    } else {
        paving.albedo *= vec3(0.07, 0.07, 0.073) * (0.75 + 0.5 * broad.g);
        // Mended trenches, sealed with tar, and cracks where the road is old.
        vec2 plot = vec2(xz.x / 2.1 + 0.3, xz.y / 7.0);
        vec4 luck = tiling_hash(ivec2(floor(plot)), 8);
        vec2 into = (0.15 + 0.3 * luck.xy - abs(fract(plot) - 0.5)) * vec2(2.1, 7.0) +
                    0.05 * (near.b - 0.5);
        vec2 outer = clamp((into + 0.03) / pixel + 0.5, 0.0, 1.0),
             inner = clamp((into - 0.03) / pixel + 0.5, 0.0, 1.0);
        float mended = step(0.62, luck.z) * outer.x * outer.y,
              tar = mended * (1.0 - inner.x * inner.y);
        float crack = (1.0 - smoothstep(0.03, 0.22, near.a)) * smoothstep(0.52, 0.66, broad.r) *
                      (1.0 - mended);
        tar = max(tar, (1.0 - smoothstep(0.05, 0.14, broad.a)) * smoothstep(0.45, 0.55, broad.r));
        paving.albedo *= (1.0 - 0.35 * mended) * (1.0 - 0.75 * max(tar, crack));
        paving.slope *= 1.0 - 0.8 * tar;
        paving.relief += 0.003 * mended - 0.003 * crack;
        paving.roughness += 0.2 * crack - 0.55 * tar;

        float sound = smoothstep(0.5, 0.68, 0.75 * near.b + 0.6 * near.r);
        float paint = road_paint(xz, pixel) * (0.25 + 0.75 * sound) * (1.0 - crack);
        paving.albedo =
            mix(paving.albedo, out_x > 2.92 ? vec3(0.42, 0.3, 0.07) : vec3(0.6, 0.6, 0.56), paint);
        paving.slope *= 1.0 - 0.5 * paint;

        paving.relief += 0.0015 * paint;
    }
    lay_ironwork(paving, xz, pixel);
    // Silt and shade gather at the foot of the kerb.
    if (out_x < KERB_X) paving.albedo *= 1.0 - 0.6 * smoothstep(3.3, 3.5, out_x);
    return paving;
}
