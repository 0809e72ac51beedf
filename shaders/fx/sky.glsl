// An overcast sky (Moon and Spencer): three times as bright overhead as at the horizon.

// The radiance of the sky along `direction`, given the zenith's. Below the horizon, the horizon's.
vec3 sky_overcast(vec3 direction, vec3 zenith) {
    return zenith * (1.0 + 2.0 * max(direction.y, 0.0)) / 3.0;
}

// What a white matt surface that faces `normal` sends back, under the sky and above ground of
// radiance `ground`: its irradiance over pi. Exact facing up, sideways and down.
vec3 sky_ambient(vec3 normal, vec3 zenith, vec3 ground) {
    float y = normal.y;
    return zenith * (0.3082 + y * (0.3889 + y * 0.0807)) + ground * (0.5 - 0.5 * y);
}
