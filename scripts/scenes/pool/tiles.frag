// The basin: glazed tiles, lit by a sun that the water's rings focus and the balls block.
#include "fx/lighting.glsl"
#include "fx/noise.glsl"
#include "fx/reflection.glsl"
#include "fx/ripples.glsl"

const float TILE = 0.25; // metres

in vec3 v_position;
in vec3 v_normal;
in vec2 v_uv; // metres
uniform float u_time;
uniform vec4 u_balls[12]; // centre and radius
uniform int u_ball_count;
out vec4 color;

vec3 glaze() {
    vec2 place = v_uv / TILE, cell = floor(place);
    float vary = noise_random(ivec3(cell, 0)).x;
    vec3 paint = vec3(0.08, 0.27, 0.33) * (0.92 + 0.14 * vary);
    bool lane = v_normal.y > 0.5 && mod(cell.y + 4.0, 8.0) < 1.0 && abs(v_uv.x) < 3.25;
    if (lane || v_position.y > -TILE) paint = vec3(0.01, 0.06, 0.2) * (0.7 + 0.6 * vary);
    vec2 from_edge = 0.5 - abs(place - cell - 0.5), blur = fwidth(place);
    vec2 grout = clamp((0.025 - from_edge) / blur + 0.5, 0.0, 1.0) * min(0.05 / blur, 1.0);
    return mix(paint, vec3(0.35, 0.45, 0.45), 0.8 * max(grout.x, grout.y));
}

// How much a curved surface gathers the light that enters at `xz`: a lens, by its Laplacian.
float caustic(vec2 xz, float depth) {
    const float STEP = 0.03;
    vec2 slope = ripples_impacts(xz).xy;
    float curve = (ripples_impacts(xz + vec2(STEP, 0.0)).x - slope.x +
                   ripples_impacts(xz + vec2(0.0, STEP)).y - slope.y) /
                  STEP;
    // A breeze adds a faint net of its own.
    vec2 p = xz * 5.0;
    p += 0.8 * sin(p.yx * 0.7 + u_time * vec2(0.9, 0.7)) + 0.4 * sin(p.yx * 1.7 - u_time * 1.1);
    float net = 1.0 - min(abs(sin(p.x) + sin(p.y + 0.5 * p.x) + 0.6 * sin(1.6 * p.y - p.x)), 1.0);
    float spread = 1.0 + 0.06 * depth * curve - min(depth, 1.0) * (0.5 * net * net * net - 0.1);
    return 1.1 * inversesqrt(spread * spread + 0.12);
}

void main() {
    float depth = max(-v_position.y, 0.0);
    vec3 to_sun = -refract(-u_sun_direction, vec3(0.0, 1.0, 0.0), 1.0 / WATER_IOR);
    vec3 entry = v_position + to_sun * (depth / to_sun.y);
    float sun = max(dot(v_normal, to_sun), 0.0) * shadows_key(entry, vec3(0.0, 1.0, 0.0));
    for (int i = 0; i < u_ball_count; i++) {
        vec3 offset = u_balls[i].xyz - entry;
        float miss = length(cross(offset, offset.y > 0.0 ? u_sun_direction : to_sun));
        sun *= smoothstep(-0.05, 0.05, miss - 1.1 * u_balls[i].w + 0.05);
    }
    vec3 light = u_sun_irradiance * sun * caustic(entry.xz, depth) / BRDF_PI;
    light += sky_ambient(vec3(0.0, 1.0, 0.0), u_sky_zenith, u_sky_ground) * 0.8;
    light += u_sun_irradiance * vec3(0.01, 0.04, 0.05); // what the other tiles send back
    color = vec4(glaze() * light, 1.0);
}
