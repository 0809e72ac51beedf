// Wets a `Material` in the fragment stage: it darkens, gains a film, and water beads on it and runs
// down it. Its uniforms come from `fx.wetness`.
#ifndef MATERIAL_WET // so that it compiles alone
#define MATERIAL_WET 1
#define MATERIAL_LAYERED 1
#endif
#include "fx/cover.glsl"
#include "fx/internal/wet_patterns.glsl"
#include "fx/material.glsl"
#include "fx/wet.glsl"

uniform float u_wet_flow;        // from 0, when no rain falls, to 1 in a downpour
uniform float u_wet_clock;       // from 0 to 1 over WET_CYCLE_S
uniform float u_wet_drop;        // a running drop's radius in metres; 0 for the default
uniform float u_wet_cover_texel; // metres; 0 if nothing shelters
uniform bool u_wet_coarse;       // one layer of drops, not two
uniform sampler2DShadow u_wet_cover;

const float WETNESS_DROP_M = 0.007;
// Head on. Water alone mirrors 0.02; the surface under it adds the rest.
const float WETNESS_FILM_REFLECTANCE = 0.035, WETNESS_GLINT_REFLECTANCE = 0.22;
const float WETNESS_RIM = 0.85; // the sine of a drop's contact angle

// The share of the rain that reaches a surface. `spread_m` is how far water creeps under an edge.
float wetness_exposure(vec3 position, vec3 normal, float spread_m) {
    if (u_wet_cover_texel <= 0.0) return 1.0;
    // Water from above also runs down the lee side and round a bulge, so look from farther out.
    float radius = spread_m + u_wet_cover_texel;
    float lee = 1.5 * max(dot(normal.xz, u_cover_slant), 0.0) + 0.2 * max(-normal.y, 0.0);
    position.xz += normal.xz * (radius + 1.5 * u_wet_cover_texel + lee);
    position.y += radius * max(normal.y, 0.0);
    vec2 uv = cover_uv(position), apart = radius / (u_cover_max.xz - u_cover_min.xz);
    float depth = clamp((u_cover_max.y - position.y) / (u_cover_max.y - u_cover_min.y), 0.0, 1.0);
    float open = textureLod(u_wet_cover, vec3(uv + apart * vec2(0.9, 0.4), depth), 0.0) +
                 textureLod(u_wet_cover, vec3(uv + apart * vec2(-0.4, 0.9), depth), 0.0) +
                 textureLod(u_wet_cover, vec3(uv + apart * vec2(-0.9, -0.4), depth), 0.0) +
                 textureLod(u_wet_cover, vec3(uv + apart * vec2(0.4, -0.9), depth), 0.0);
    return mix(1.0, min(open / 3.0, 1.0), cover_inside(uv));
}

// Axes in which `up` is y, by the least turn.
mat3 wetness_upright(vec3 up) {
    if (up.y < -0.9999) return mat3(1.0, 0.0, 0.0, 0.0, -1.0, 0.0, 0.0, 0.0, -1.0);
    float k = 1.0 / (1.0 + up.y), shear = -k * up.x * up.z;
    return mat3(vec3(1.0 - k * up.x * up.x, -up.x, shear), up,
                vec3(shear, -up.z, 1.0 - k * up.z * up.z));
}

// Carries a slope from the axes of `point` to the world's (Mikkelsen, 2010).
mat3 wetness_to_world(vec3 point, vec3 position, vec3 normal) {
    vec3 across = cross(dFdy(position), normal), up = cross(normal, dFdx(position));
    float area = dot(dFdx(position), across);
    mat3 carry = outerProduct(across, dFdx(point)) + outerProduct(up, dFdy(point));
    return carry * ((area < 0.0 ? -1.0 : 1.0) / max(abs(area), 1e-20));
}

// All the water that stands proud. `beading` is the share of beads that the surface holds.
WetDrop wetness_drops(vec3 point, vec3 normal, float pixel, float beading, float flow) {
    // Lanes are laid along x or along z, whichever crosses the surface more squarely. The bias
    // keeps a wall at 45 degrees off the seam.
    float squarely = (abs(normal.z) - 0.9 * abs(normal.x)) / max(length(normal.xz), 1e-4);
    bool along_x = squarely > 0.0;
    vec2 place = along_x ? point.xy : point.zy;
    float running = (1.0 - smoothstep(0.85, 0.98, normal.y)) * smoothstep(0.0, 0.04, abs(squarely));
    float top = smoothstep(0.1, 0.8, normal.y), landing = min(4.0 * u_wet_flow, 1.0), unwiped = 1.0;
    WetDrop beads = WetDrop(0.0, vec3(0.0)), runs = beads;
    // The first layer has large beads and single running drops. The second has small beads and,
    // from afar, where single drops are lost, a few broad rivulets that stand in for them.
    for (int layer = 0; layer < (u_wet_coarse ? 1 : 2); layer++) {
        float second = float(layer), width = mix(1.0, 2.6, second), wiped;
        WetDrop run = wet_runs(place / width, 2 * layer + int(along_x), pixel / width, flow,
                               u_wet_clock, wiped);
        run.cover *= running * mix(1.0, smoothstep(0.7, 1.8, pixel), second);
        runs = wet_over(runs, WetDrop(run.cover, along_x ? run.lean : run.lean.zyx));
        unwiped -= (1.0 - second) * wiped * running;
        float share = beading * mix(0.35 + 0.2 * second, 0.9, top);
        beads = wet_over(wet_beads(point + 50.3, normal, mix(3.3, 1.3, second), pixel, share,
                                   landing, u_wet_clock),
                         beads);
    }
    beads.cover *= unwiped;
    return wet_over(beads, runs);
}

// A drop is a lens. It shows the surface darker on the side that the sky lights and gathers that
// light on the other, and its rim mirrors the dark inside.
void wetness_lens(inout Material m, float cover, vec3 lean, vec3 skyward) {
    float rim = dot(lean, lean), toward_sky = dot(lean, skyward);
    float gathered = smoothstep(0.1, 0.7, -toward_sky) * (1.0 - smoothstep(0.75, 1.0, rim));
    float shade = 0.5 * smoothstep(-0.3, 0.6, toward_sky) + 0.45 * rim * rim;
    m.color.rgb = min(m.color.rgb * (1.0 + cover * (0.7 * gathered - shade)), 1.0);
    m.normal = normalize(m.normal + lean * (cover * mix(-0.3, 0.35, m.metallic)));
}

// Where water gathers on its way down, from 0 to 1, and in xyz the slope that this gives the film.
// It is what shows from afar.
vec4 wetness_streaks(vec3 point, float pixel) {
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8); // no wall lies along the noise's cells
    point.xz = TURN * point.xz;
    vec4 broad = wet_noise(point * vec3(0.03, 0.007, 0.03) + 9.5);
    vec4 fine = wet_noise(point * vec3(0.15, 0.012, 0.15) + 0.35 * broad.zxy);
    fine = mix(fine, vec4(0.0, 0.0, 0.0, 0.5), smoothstep(3.0, 8.0, pixel));
    vec3 slope = (0.5 * broad.xyz + fine.xyz) * vec3(0.06, 0.035, 0.06);
    slope.xz *= TURN;
    vec4 streaks = vec4(slope, smoothstep(0.32, 0.68, mix(broad.w, fine.w, 0.45)));
    return mix(streaks, vec4(0.0, 0.0, 0.0, 0.5), smoothstep(10.0, 30.0, pixel));
}

// The slope of the film: it slides down in ripples, and on top the rain rings it.
vec3 wetness_ripples(vec3 point, vec3 normal, float pixel, float side, float streak, float flow) {
    vec3 sliding = point * vec3(0.3, 0.12, 0.3) + vec3(0.0, 1024.0 * u_wet_clock, 0.0);
    vec3 slope = wet_noise(sliding).xyz * vec3(0.13, 0.09, 0.13) * flow *
                 mix(0.2, 0.2 + streak, side) * (1.0 - smoothstep(1.5, 5.0, pixel));
    return slope + wet_rings(point, normal, 11.0, flow, u_wet_clock) *
                       (0.3 * (1.0 - side) * (1.0 - smoothstep(0.4, 1.2, pixel)));
}

// Lays water over `m` as its clear coat. `water` is the share that it covers.
void wetness_coat(inout Material m, float water, vec3 normal, float roughness, float reflectance) {
    float coat = mix(m.clearcoat, 1.0, water), share = water / max(coat, 1e-4);
    m.clearcoat = coat;
    m.clearcoat_normal = normalize(mix(m.clearcoat_normal, normal, share));
    m.clearcoat_roughness = mix(m.clearcoat_roughness, roughness, share);
    m.clearcoat_reflectance = mix(m.clearcoat_reflectance, reflectance, share);
    // Under water a surface reflects little of its own: their indices nearly match.
    m.specular *= 1.0 - 0.9 * water;
    m.roughness *= 1.0 - 0.25 * water;
#ifdef MATERIAL_SHEEN
    m.sheen_color *= 1.0 - 0.8 * water; // wet fibres lie flat
#endif
}

float wetness_porosity(Material m) {
    float porosity = m.porosity;
    if (porosity < 0.0) porosity = (1.0 - m.metallic) * smoothstep(0.2, 0.75, m.roughness);
#ifdef MATERIAL_TRANSMISSION
    porosity *= 1.0 - m.transmission;
#endif
    return porosity * (1.0 - m.clearcoat);
}

// What water sticks to: a point of the unposed mesh, in metres, its normal, and the way up.
struct Rest {
    vec3 position;
    vec3 normal;
    vec3 up;
};

#ifdef fx_has_u_wet_plain
// An even film, which is all that a reflection shows.
void wetness_apply(inout Material m, vec3 smooth_normal, vec3 eye, Rest rest) {
    float soaked = 0.85 * m.wetness * smoothstep(-0.6, -0.25, smooth_normal.y);
    m.color.rgb = wet_albedo(m.color.rgb, wetness_porosity(m) * soaked);
    wetness_coat(m, soaked, m.normal, 0.17, WETNESS_FILM_REFLECTANCE);
}
#else
// Wets `m`, whose normal before any map is `smooth_normal`.
void wetness_apply(inout Material m, vec3 smooth_normal, vec3 eye, Rest rest) {
    float radius_m = u_wet_drop > 0.0 ? u_wet_drop : WETNESS_DROP_M;
    mat3 upright = wetness_upright(normalize(rest.up));
    vec3 point = rest.position * upright / radius_m, normal = normalize(rest.normal) * upright;
    mat3 to_world = wetness_to_world(point, m.position, smooth_normal) * radius_m;
    float pixel = max(0.65 * length(vec2(length(dFdx(point)), length(dFdy(point)))), 1e-4);

    vec4 streaks = wetness_streaks(point, pixel);
    float side = 1.0 - smoothstep(0.6, 0.95, normal.y), streak = streaks.w;
    float reached = m.wetness * smoothstep(-0.6, -0.25, normal.y + 0.3 * (streak - 0.5)) *
                    wetness_exposure(m.position, smooth_normal, radius_m * (3.0 + 6.0 * streak));
    float soaked = clamp(reached * 1.6 - 0.6 * (1.0 - streak), 0.0, 1.0);
    soaked *= 1.0 - 0.4 * side * (1.0 - streak) * (1.0 - 0.5 * u_wet_flow);
    float porosity = wetness_porosity(m), flow = u_wet_flow * smoothstep(0.1, 0.6, reached);

    // What is only judged porous may be matt paint, so it keeps some beads.
    float beading = min(2.0 * reached, 1.0) * (1.0 - (m.porosity < 0.0 ? 0.5 : 1.0) * porosity);
    WetDrop drop = wetness_drops(point, normal, pixel, beading, flow);
    vec3 ripples = wetness_ripples(point, normal, pixel, side, streak, flow);
    vec3 lean = to_world * drop.lean;
    lean /= max(length(lean), 1.0);
    vec3 dome = WETNESS_RIM * lean +
                smooth_normal * sqrt(1.0 - WETNESS_RIM * WETNESS_RIM * dot(lean, lean));
    ripples = to_world * (ripples + side * streaks.xyz) * soaked;
    vec3 film = mix(m.normal, smooth_normal, 0.35 * soaked) - ripples;

    // Drops too small to see still scatter highlights, and a glint must cover a pixel.
    float film_roughness =
        wet_roughness(m.roughness, 1.0) * (0.3 + 0.5 * porosity * (1.0 - streak));
    film_roughness = max(film_roughness, 0.05 + 0.1 * smoothstep(0.5, 2.5, pixel));
#ifdef MATERIAL_SHEEN
    // Cloth is too open to hold a smooth film.
    float fibres = min(4.0 * (m.sheen_color.r + m.sheen_color.g + m.sheen_color.b), 1.0);
    film_roughness = mix(film_roughness, 0.45, fibres * porosity);
#endif
    float drop_roughness = min(0.1 + 0.3 * pixel, 0.3);

    float water = max(soaked, drop.cover);
    vec3 skyward = vec3(0.0, 1.0, 0.0) + normalize(m.position - eye) * (1.0 - side);
    skyward -= smooth_normal * dot(skyward, smooth_normal);
    m.color.rgb = wet_albedo(m.color.rgb, porosity * water);
    // The film is thicker in a streak, which shows even on white.
    m.color.rgb *= 1.0 - side * soaked * streak * mix(0.06, 0.16, porosity);
    m.normal = normalize(m.normal - ripples * (1.0 - 0.5 * porosity));
    wetness_lens(m, drop.cover * (1.0 - 0.35 * porosity), lean,
                 skyward / max(length(skyward), 0.3));
    // An even sky gives a drop no highlight, so it mirrors the zenith more than the rest.
    float glint = smoothstep(0.6, 0.95, reflect(normalize(m.position - eye), dome).y) * drop.cover;
    wetness_coat(m, water, mix(film, dome, drop.cover),
                 mix(film_roughness, drop_roughness, drop.cover),
                 mix(WETNESS_FILM_REFLECTANCE, WETNESS_GLINT_REFLECTANCE, glint));
}
#endif
