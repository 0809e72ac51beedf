// Gusts that cross the scene downwind, in either stage. Its uniform comes from `fx.gusts`, which
// works out the same numbers in Lua.

uniform vec4 u_gust; // xy: downwind, along x and z; z: the strength; w: from 0 to 1 over 600 s

const float GUST_TURN = 6.2831853;

// A phase in radians that makes the given whole number of turns in 600 s.
float gust_phase(float turns) { return GUST_TURN * fract(turns * u_gust.w); }

// Metres downwind and across.
vec2 gust_place(vec3 position) {
    return vec2(dot(position.xz, u_gust.xy), position.x * u_gust.y - position.z * u_gust.x);
}

// How hard it blows: 0 in a lull, and up to the strength.
float gust_at(vec3 position) {
    const vec4 TURNS = vec4(53.0, 89.0, 139.0, 233.0);
    const float CYCLE_M = 4200.0; // fronts travel at 7 m/s
    vec2 place = gust_place(position);
    float along = (place.x + 2.0 * sin(0.3 * place.y)) / CYCLE_M;
    vec4 waves = sin(GUST_TURN * fract(TURNS * (u_gust.w - along)));
    return u_gust.z * smoothstep(-0.5, 0.9, dot(waves, vec4(0.45, 0.35, 0.25, 0.12)));
}

// From 0 to 1: the bands, a few metres apart, into which a gust gathers the rain. They lean ahead.
float gust_sheet(vec3 position) {
    vec2 place = gust_place(position);
    float along = place.x - 0.3 * position.y + 1.1 * sin(0.45 * place.y + gust_phase(61.0)) +
                  0.4 * sin(1.3 * place.y - gust_phase(97.0));
    float bands =
        sin(1.1 * along - gust_phase(631.0)) + 0.7 * sin(0.63 * along - gust_phase(397.0));
    return smoothstep(0.0, 1.4, bands);
}

// The factor on the rain at a point, where it blows that hard. It is about 1 on average.
float gust_rain(vec3 position, float blow) {
    return mix(1.0, 0.2 + 3.0 * gust_sheet(position), min(0.35 * u_gust.z + blow, 1.0));
}

// Where a point of a wire swings to, which hangs `sag_m` below the line between its ends.
vec3 gust_swing(vec3 position, float sag_m) {
    if (u_gust.z * sag_m <= 0.0) return position;
    float swing = sin(gust_phase(331.0) + 0.15 * (position.x + position.z));
    float angle = gust_at(position) * (0.45 + 0.3 * swing) + 0.06 * u_gust.z * swing;
    return position + sag_m * vec3(u_gust.xy * sin(angle), 1.0 - cos(angle)).xzy;
}
