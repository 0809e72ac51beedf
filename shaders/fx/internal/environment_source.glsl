// `environment_source(direction)`: the radiance of a built-in environment or of a user's cube map,
// in any unit.
#include "fx/noise.glsl"

uniform vec3 u_sun; // towards it
uniform samplerCube u_panorama;

// 1 within a rectangle that faces the origin from `toward`. `size` is its half sides' tangents.
float source_panel(vec3 direction, vec3 toward, vec2 size, float softness) {
    toward = normalize(toward);
    vec3 across = normalize(cross(toward, vec3(0.0, 1.0, 0.0)));
    vec2 place = vec2(dot(direction, across), dot(direction, cross(across, toward)));
    place = abs(place) / max(dot(direction, toward), 1e-4);
    vec2 inside = 1.0 - smoothstep(size - softness, size + softness, place);
    return inside.x * inside.y * (1.0 - 0.2 * min(dot(place / size, place / size), 2.0));
}

// From 0 to 1, on a ceiling that curves down to the horizon.
float source_clouds(vec3 direction) {
    vec2 place = direction.xz / (abs(direction.y) + 0.22);
    return 0.5 + 0.5 * noise_fractal(vec3(1.3 * place, 4.5), 4);
}

// `sky`, above low hills and the land in front of them, which fade into `haze`.
vec3 source_land(vec3 direction, vec3 sky, vec3 land, vec3 haze) {
    float ridge = 0.025 + 0.05 * noise_fractal(vec3(3.0 * direction.xz, 0.5), 3);
    land = mix(land, haze, 0.55 * exp(-14.0 * max(0.03 - direction.y, 0.0)));
    return mix(land, sky, smoothstep(-0.002, 0.002, direction.y - ridge));
}

#if defined(ENVIRONMENT_STUDIO)
// A grey cyclorama with a warm key, a cool fill, a top light and two rim strips.
vec3 environment_source(vec3 d) {
    // The backdrop is along -z. Dark flags around the rest give metal something to mirror.
    float backdrop = smoothstep(0.2, 0.9, -d.z), floor_lit = 1.0 - smoothstep(-0.12, 0.02, d.y);
    vec3 room =
        vec3(0.06, 0.062, 0.07) + vec3(0.26, 0.265, 0.28) * backdrop * exp(-3.0 * d.y * d.y);
    room = mix(room, vec3(0.3, 0.295, 0.29), floor_lit * (1.0 - backdrop));
    room += vec3(0.9) * source_panel(d, vec3(0.1, 0.12, 1.0), vec2(0.4, 0.25), 0.2);
    room += vec3(17.0, 16.2, 15.0) * source_panel(d, vec3(-0.7, 0.6, 0.7), vec2(0.3, 0.24), 0.015);
    room += vec3(3.6, 3.9, 4.4) * source_panel(d, vec3(1.0, 0.2, 0.55), vec2(0.28, 0.42), 0.04);
    room += vec3(6.0) * source_panel(d, vec3(0.0, 1.0, -0.2), vec2(0.55, 0.2), 0.03);
    room += vec3(11.0, 11.5, 12.5) * source_panel(d, vec3(1.0, 0.45, -0.5), vec2(0.06, 0.4), 0.01);
    return room +
           vec3(6.0, 5.8, 5.5) * source_panel(d, vec3(-1.0, 0.4, -0.4), vec2(0.05, 0.35), 0.01);
}
#elif defined(ENVIRONMENT_OVERCAST)
vec3 environment_source(vec3 d) {
    vec3 sky =
        vec3(0.92, 1.0, 1.12) * (1.0 + 2.0 * max(d.y, 0.0)) * exp2(3.0 * source_clouds(d) - 1.5);
    return source_land(d, sky, vec3(0.3, 0.32, 0.28), vec3(0.7, 0.77, 0.86));
}
#elif defined(ENVIRONMENT_DAY)
vec3 environment_source(vec3 d) {
    float near_sun = max(dot(d, u_sun), 0.0), cloud = source_clouds(d);
    vec3 sky = mix(vec3(0.3, 0.62, 1.5), vec3(1.5, 1.8, 2.2), exp(-5.0 * max(d.y, 0.0)));
    sky += vec3(2.0, 1.9, 1.7) * pow(near_sun + 1e-6, 24.0);
    sky = mix(sky, vec3(4.2, 4.1, 4.0) * (1.9 - 1.6 * cloud), smoothstep(0.54, 0.7, cloud));
    return source_land(d, sky, vec3(0.72, 0.68, 0.52), vec3(0.9, 1.15, 1.5));
}
#elif defined(ENVIRONMENT_SUNSET)
vec3 environment_source(vec3 d) {
    float sunward = 0.5 + 0.5 * dot(d, u_sun), low = exp(-5.0 * max(d.y, 0.0));
    float glow = sunward * sunward * sunward;
    vec3 horizon = mix(vec3(1.0, 0.62, 0.66), vec3(5.0, 1.9, 0.45), glow);
    vec3 sky = mix(vec3(0.3, 0.45, 0.95), horizon, low);
    sky += vec3(9.0, 4.0, 1.0) * pow(sunward + 1e-6, 120.0);
    vec3 lit = mix(vec3(0.95, 0.5, 0.55), vec3(4.0, 1.4, 0.5), glow);
    sky = mix(sky, lit, 0.8 * smoothstep(0.5, 0.72, source_clouds(d)));
    return source_land(d, sky, vec3(0.2, 0.15, 0.13), 0.3 * horizon);
}
#elif defined(ENVIRONMENT_NIGHT)
// A city square: blocks with lit windows, street lamps and two signs, under a glowing sky.
vec3 environment_source(vec3 d) {
    float turn = atan(d.x, d.z + 1e-9) / 6.2831853 + 0.5, rise = d.y / max(length(d.xz), 1e-4);
    vec3 light = mix(vec3(0.05, 0.08, 0.2), vec3(0.3, 0.2, 0.2), exp(-3.0 * max(d.y, 0.0)));
    vec3 block = noise_random(ivec3(int(turn * 22.0), 0, 0));
    vec2 grid = vec2(turn * 176.0, rise * 20.0);
    vec3 room = noise_random(ivec3(ivec2(floor(grid)), 1));
    vec2 pane = 1.0 - smoothstep(0.2, 0.3, abs(fract(grid) - 0.5));
    vec3 window = mix(vec3(5.0, 3.0, 1.3), vec3(2.0, 3.0, 4.0), step(0.8, room.y)) * room.z;
    vec3 wall =
        vec3(0.06, 0.05, 0.05) * (0.5 + block.y) + window * pane.x * pane.y * step(0.66, room.x);
    if (grid.y < floor(3.0 + 9.0 * block.x)) light = wall;
    if (d.y < 0.0) light = vec3(0.13, 0.1, 0.08) * (1.0 + 1.5 * exp(6.0 * d.y));
    light += vec3(330.0, 220.0, 110.0) * source_panel(d, vec3(-0.6, 0.8, 0.6), vec2(0.06), 0.01);
    light += vec3(170.0, 220.0, 300.0) * source_panel(d, vec3(0.8, 0.7, -0.6), vec2(0.045), 0.01);
    light += vec3(40.0, 3.0, 12.0) * source_panel(d, vec3(1.0, 0.25, 0.4), vec2(0.2, 0.05), 0.01);
    return light +
           vec3(3.0, 24.0, 34.0) * source_panel(d, vec3(-1.0, 0.25, -0.4), vec2(0.04, 0.2), 0.01);
}
#else
vec3 environment_source(vec3 d) { return texture(u_panorama, d).rgb; }
#endif
