// Raindrops on the camera: the optics of one drop, and the classic pattern. See also fx.lens.

const float LENS_IOR = 1.333;
const float LENS_SIN_CONTACT = 0.8660254; // a drop meets the pane at 60 degrees

// The share of a drop's radius beyond which light is totally reflected, making the dark rim.
const float LENS_RIM = 1.0 / (LENS_IOR * LENS_SIN_CONTACT);

// The angle in radians by which a drop bends a ray towards its axis, at the share `q` of its
// radius.
float lens_deflection(float q) {
    float sin_incidence = min(q, LENS_RIM) * LENS_SIN_CONTACT;
    return asin(min(LENS_IOR * sin_incidence, 1.0)) - asin(sin_incidence);
}

// How far from a pixel the scene is seen through a drop, in the units of `focal_length`. `point` is
// the pixel's place in the drop, of length 1 at the edge. The shift overshoots the drop's centre,
// which turns the image upside down.
vec2 lens_shift(vec2 point, float focal_length) {
    float q = length(point);
    return -point / max(q, 1e-6) * focal_length * tan(lens_deflection(q));
}

vec3 lens_hash(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell) + 4096);
    uint seed = whole.x * 374761393u + whole.y * 668265263u;
    seed = (seed ^ (seed >> 15u)) * 2246822519u;
    seed = (seed ^ (seed >> 13u)) * 3266489917u;
    return vec3((uvec3(seed) >> uvec3(2u, 12u, 22u)) & 1023u) / 1023.0;
}

// The classic lens: a grid of drops that land, slide and dry. Returns how far they displace the
// image's `uv`, which is zero between them. `wetness`, 0 to 1, is the share of them that shows.
vec2 lens_classic(vec2 uv, float aspect, float time, float wetness) {
    const float ROWS = 6.0, LIFE_S = 5.0, STRENGTH = 0.2;
    vec2 grid = uv * vec2(aspect, 1.0) * ROWS;
    grid.y += lens_hash(vec2(floor(grid.x), -1.0)).x; // so that no rows show
    vec2 cell = floor(grid);
    float life = time / LIFE_S + lens_hash(cell).x;
    vec3 luck = lens_hash(cell + vec2(61.0, 17.0) * mod(floor(life), 64.0));
    life = fract(life);
    float radius = mix(0.09, 0.21, luck.y * luck.y) * smoothstep(0.0, 0.02, life) *
                   (1.0 - smoothstep(0.8, 1.0, life)) *
                   smoothstep(0.0, 0.1, 0.7 * wetness - luck.z);
    vec2 centre = vec2(mix(0.22, 0.78, luck.x), 0.75 - 0.5 * luck.y * life * life);
    vec2 point = (grid - cell - centre) / max(radius, 1e-6);
    float q2 = dot(point, point);
    return q2 < 1.0 ? -point * STRENGTH * (0.5 + q2) / vec2(aspect, 1.0) : vec2(0.0);
}
