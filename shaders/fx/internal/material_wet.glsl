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
uniform sampler2DShadow u_wet_cover;

const float WETNESS_DROP_M = 0.005;
const float WETNESS_REFLECTANCE = 0.0204; // of water, head on
const float WETNESS_RIM = 0.85;           // the sine of a drop's contact angle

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
WetDrop wetness_drops(vec3 point, vec3 normal, float radius_m, float pixel_m, float beading,
                      float flow) {
    // Lanes are laid along x or along z, whichever crosses the surface more squarely.
    bool along_x = abs(normal.z) > 0.93 * abs(normal.x);
    float squarely = abs(abs(normal.z) - 0.93 * abs(normal.x)) / max(length(normal.xz), 1e-4);
    float steep = 1.0 - smoothstep(0.85, 0.98, normal.y), wiped;
    WetDrop run = wet_runs(along_x ? point.xy : point.zy, along_x ? 1 : 2, radius_m, pixel_m,
                           0.9 * flow, u_wet_clock, wiped);
    float running = steep * smoothstep(0.0, 0.04, squarely);
    run = WetDrop(run.cover * running, along_x ? run.lean : run.lean.zyx);

    float top = smoothstep(0.1, 0.8, normal.y), landing = min(4.0 * u_wet_flow, 1.0);
    WetDrop drops = wet_beads(point, normal, 1.5 * radius_m, pixel_m, beading * mix(0.5, 0.9, top),
                              landing, u_wet_clock);
    drops = wet_over(drops, wet_beads(point + 0.37, normal, 3.7 * radius_m, pixel_m,
                                      beading * mix(0.25, 1.0, top), landing, u_wet_clock));
    drops.cover *= 1.0 - wiped * running;
    return wet_over(drops, run);
}

// A drop is a lens: it gathers light on its far side, and its rim mirrors the dark ground.
void wetness_lens(inout Material m, float cover, vec3 lean) {
    float rim = dot(lean, lean);
    m.normal = normalize(m.normal - (0.45 * cover * (1.0 - m.metallic)) * lean +
                         (0.35 * cover * m.metallic) * lean);
    m.color.rgb *= 1.0 - cover * (0.5 * rim * rim + 0.2 * lean.y);
}

// Wets `m`, whose normal before any map is `smooth_normal`. The water sticks to `rest_position` and
// `rest_normal`, in metres, in whose axes `rest_up` points up: see "fx/mesh.vert".
void wetness_apply(inout Material m, vec3 smooth_normal, vec3 rest_position, vec3 rest_normal,
                   vec3 rest_up) {
    mat3 upright = wetness_upright(normalize(rest_up));
    vec3 point = rest_position * upright, normal = normalize(rest_normal) * upright;
    mat3 to_world = wetness_to_world(point, m.position, smooth_normal);
    float pixel_m = max(0.75 * length(vec2(length(dFdx(point)), length(dFdy(point)))), 1e-6);
    float radius_m = u_wet_drop > 0.0 ? u_wet_drop : WETNESS_DROP_M;

    // Water gathers into streaks on its way down, which is what shows from afar.
    float side = 1.0 - smoothstep(0.6, 0.95, normal.y);
    float fine = wet_noise(point * vec3(0.14, 0.009, 0.14) / radius_m).w;
    float streak = 0.5 * wet_noise(point * vec3(0.033, 0.003, 0.033) / radius_m + 9.5).w +
                   0.5 * mix(fine, 0.5, smoothstep(3.0, 8.0, pixel_m / radius_m));
    streak = smoothstep(0.3, 0.7, streak);
    float reached = m.wetness * smoothstep(-0.55, -0.2, normal.y + 0.3 * (streak - 0.5)) *
                    wetness_exposure(m.position, smooth_normal, radius_m * (3.0 + 9.0 * streak));
    float soaked = clamp(reached * 1.6 - 0.6 * (1.0 - streak), 0.0, 1.0);
    soaked *= 1.0 - 0.35 * side * (1.0 - streak) * (1.0 - 0.6 * u_wet_flow);
    float porosity =
        m.porosity >= 0.0 ? m.porosity : (1.0 - m.metallic) * smoothstep(0.2, 0.75, m.roughness);
    porosity *= 1.0 - m.clearcoat;
#ifdef MATERIAL_TRANSMISSION
    porosity *= 1.0 - m.transmission;
#endif

    float flow = u_wet_flow * smoothstep(0.1, 0.6, reached);
    float beading = min(2.0 * reached, 1.0) * (1.0 - 0.7 * porosity);
    WetDrop drop = wetness_drops(point, normal, radius_m, pixel_m, beading, flow);
    vec3 lean = to_world * drop.lean;
    lean /= max(length(lean), 1.0);

    // The film slides down in ripples, and on top the rain rings it.
    vec3 ripple_scale = vec3(0.3, 0.11, 0.3) / radius_m;
    vec3 slope = wet_noise(point * ripple_scale + vec3(0.0, 1280.0 * u_wet_clock, 0.0)).xyz;
    slope *= vec3(0.11, 0.07, 0.11) * flow * mix(0.25, 0.25 + streak, side) *
             (1.0 - smoothstep(1.5, 5.0, pixel_m / radius_m));
    slope += wet_rings(point, normal, 14.0 * radius_m, flow, u_wet_clock) *
             (0.25 * (1.0 - side) * (1.0 - smoothstep(0.4, 1.2, pixel_m / radius_m)));
    vec3 film = mix(m.normal, smooth_normal, 0.35 * soaked) - to_world * slope * soaked;
    vec3 dome = WETNESS_RIM * lean +
                smooth_normal * sqrt(1.0 - WETNESS_RIM * WETNESS_RIM * dot(lean, lean));

    // Drops too small to see still scatter highlights.
    float unseen = smoothstep(0.5, 2.5, pixel_m / radius_m);
    float film_roughness =
        wet_roughness(m.roughness, 1.0) * mix(0.45, 1.0 - 0.5 * streak, porosity);
    film_roughness = max(film_roughness, 0.04 + 0.1 * unseen);
    float drop_roughness = min(0.08 + 0.2 * pixel_m / radius_m, 0.3); // a glint covers a pixel
    float water = max(soaked, drop.cover), coat = mix(m.clearcoat, 1.0, water);
    float share = water / max(coat, 1e-4); // of the coat, that is water

    m.color.rgb = wet_albedo(m.color.rgb, porosity * water);
    m.normal = normalize(m.normal - to_world * slope * soaked * (1.0 - porosity));
    wetness_lens(m, drop.cover, lean);
    // Under water a surface reflects little of its own: their indices nearly match.
    m.specular *= 1.0 - 0.85 * water;
    m.roughness *= 1.0 - 0.25 * water;
    m.clearcoat_normal = normalize(mix(m.clearcoat_normal, mix(film, dome, drop.cover), share));
    m.clearcoat_roughness =
        mix(m.clearcoat_roughness, mix(film_roughness, drop_roughness, drop.cover), share);
    // Film and surface together mirror more than water alone, as does a drop's inside.
    m.clearcoat_reflectance = mix(m.clearcoat_reflectance,
                                  WETNESS_REFLECTANCE * (2.0 - porosity + 1.5 * drop.cover), share);
    m.clearcoat = coat;
#ifdef MATERIAL_SHEEN
    m.sheen_color *= 1.0 - 0.8 * water; // wet fibres lie flat
#endif
}
