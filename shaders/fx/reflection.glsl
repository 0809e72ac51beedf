// What light does at the surface of water: reflection, refraction and absorption.

const float WATER_IOR = 1.333;

// Absorption per metre at 650, 550 and 450 nm (Pope and Fry, 1997).
const vec3 WATER_ABSORPTION = vec3(0.340, 0.0565, 0.00922);

// The cosine of the refracted ray's angle to the normal, by Snell's law; 0 under total reflection.
float refraction_cosine(float cos_incidence, float ior) {
    return sqrt(max(0.0, 1.0 - (1.0 - cos_incidence * cos_incidence) / (ior * ior)));
}

// The exact share of unpolarised light that a smooth surface reflects. `ior` is the far side's
// index over the near side's, so it is below 1 from under water.
float fresnel(float cos_incidence, float ior) {
    float c = clamp(cos_incidence, 1e-6, 1.0);
    float t = refraction_cosine(c, ior);
    float s = (c - ior * t) / (c + ior * t);
    float p = (ior * c - t) / (ior * c + t);
    return 0.5 * (s * s + p * p);
}

// How far along x and z a ray travels between the surface and a bed `depth_m` below. `direction`
// points down into the water; both vectors have length 1.
vec2 refraction_shift(vec3 direction, vec3 normal, float depth_m) {
    vec3 bent = refract(direction, normal, 1.0 / WATER_IOR);
    return bent.xz * (depth_m / max(-bent.y, 0.1));
}

// Where to draw a point under level water, for an eye above it: at its own depth, on the line of
// sight that refraction bends to it. So depth tests and absorption stay true.
vec3 refraction_apparent(vec3 position, vec3 eye, float level) {
    float depth_m = level - position.y, height_m = eye.y - level;
    if (depth_m <= 0.0 || height_m <= 1e-3) return position;
    vec2 away = position.xz - eye.xz;
    // Newton's method for the tangent of the angle in the air, which it nears from below.
    float apart = length(away), n2 = WATER_IOR * WATER_IOR, tangent = apart / (height_m + depth_m);
    for (int i = 0; i < 4; i++) {
        float bend = inversesqrt(n2 + (n2 - 1.0) * tangent * tangent);
        tangent += (apart - tangent * (height_m + depth_m * bend)) /
                   (height_m + depth_m * n2 * bend * bend * bend);
    }
    vec2 shown = eye.xz + away * (tangent * (height_m + depth_m) / max(apart, 1e-6));
    return vec3(shown.x, position.y, shown.y);
}

// The share of light from overhead that reaches a bed and comes back up to the eye.
vec3 refraction_transmittance(vec3 absorption_per_m, float depth_m, float cos_incidence) {
    float path_m = depth_m * (1.0 + 1.0 / refraction_cosine(cos_incidence, WATER_IOR));
    return exp(-absorption_per_m * path_m);
}

// Where to look in a cube map taken at `center`, for a ray that ends on the walls of the box from
// `low` to `high` (Lagarde and Zanuttini, 2012). The result is not normalised.
vec3 reflection_box(vec3 position, vec3 direction, vec3 center, vec3 low, vec3 high) {
    vec3 wall = mix(low, high, step(0.0, direction));
    vec3 reach = abs(wall - position) / max(abs(direction), 1e-6);
    return position + direction * min(reach.x, min(reach.y, reach.z)) - center;
}

// The classic water's emission, from the probe's colour along the reflected view and
// `rim = 1 - max(dot(normal, view), 0)`.
vec3 reflection_classic(vec3 probe, float rim) { return 0.1 * probe * rim * 2.0; }
