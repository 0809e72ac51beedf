// Curl noise (Bridson, Hourihan and Nordenstam, 2007): a swirling velocity with no divergence, so
// what it carries does not bunch up.
#include "fx/noise.glsl"

// The curl of a smooth noise. Its eddies are about 1 across, and its rms length is about 1.
vec3 curl_noise(vec3 point) {
    ivec3 cell = ivec3(floor(point));
    vec3 f = point - floor(point);
    vec3 t = f * f * f * (f * (6.0 * f - 15.0) + 10.0), rate = 30.0 * f * f * (1.0 - f) * (1.0 - f);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 weight = mix(1.0 - t, t, vec3(corner));
        vec3 gradient = (2.0 * vec3(corner) - 1.0) * rate * weight.yzx * weight.zxy;
        sum += cross(gradient, noise_random(cell + corner) - 0.5);
    }
    return 1.07 * sum;
}
