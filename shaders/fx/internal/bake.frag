// Gathers light at a point of a volume or of a floor. Passes add up, and each takes eight parts of
// the SKY, eight GLOWS, or one SHADOWED lamp.
#include "fx/lighting.glsl"

// Written out, because llvmpipe reads a uniform array several times slower inside a loop.
#define EIGHT(f) \
    f(0);        \
    f(1);        \
    f(2);        \
    f(3);        \
    f(4);        \
    f(5);        \
    f(6);        \
    f(7)

struct SkyView {
    mat4 matrix;
    vec3 toward;
    vec2 tile;
    float share;
};

uniform sampler2DShadow u_sky_atlas;
uniform vec2 u_sky_grid;
uniform SkyView u_sky_views[8];
uniform float u_sky_bias; // metres
uniform int u_lamp;

layout(location = 0) out vec4 light;
#ifdef VOLUME
in vec2 v_uv;
uniform vec3 u_corner;
uniform vec2 u_span;
layout(location = 1) out vec4 flow;
#else
in vec3 v_position;
#endif

const float BOUNCE = 0.1; // the share of a light that comes back from the walls that hide it
const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);

vec3 position;
vec4 sky = vec4(0.0); // first moment, and mean
vec3 lamps = vec3(0.0), lamps_flow = vec3(0.0);

void add_sky(int i) {
    SkyView view = u_sky_views[i];
    vec3 place = 0.5 + 0.5 * (view.matrix * vec4(position + view.toward * u_sky_bias, 1.0)).xyz;
    place.xy = (view.tile + clamp(place.xy, 0.004, 0.996)) / u_sky_grid;
    float seen = textureLod(u_sky_atlas, place, 0.0);
    // A third of the zenith's radiance is the open sky's mean over the whole sphere.
    sky +=
        view.share / 3.0 * vec4(view.toward * mix(0.5 * BOUNCE, 1.0, seen), mix(BOUNCE, 1.0, seen));
}

void add_lamp(int i) {
    vec3 to_lamp;
    vec3 direct = lighting_lamp(i, position, to_lamp);
#ifdef SHADOWED
    direct *= lighting_lamp_shadow(i, position, vec3(0.0));
#endif
    direct *= float(((u_lamps_unbaked >> uint(i)) & 1u) == 0u);
    // Bounced light spreads from the patch that the lamp shines on, a few metres ahead of it.
    vec3 from_patch = position - u_lamp_position[i].xyz - 3.0 * u_lamp_direction[i].xyz;
    vec3 bounced = BOUNCE * u_lamp_intensity[i].rgb / (dot(from_patch, from_patch) + 16.0);
#ifdef VOLUME
    lamps += (direct + 2.0 * bounced) / (4.0 * BRDF_PI);
    lamps_flow += to_lamp * dot(direct, LUMA) / (4.0 * BRDF_PI);
#else
    lamps += (direct * max(to_lamp.y, 0.0) + 0.25 * bounced) / BRDF_PI;
#endif
}

void main() {
#ifdef VOLUME
    position = u_corner + vec3(v_uv * u_span, 0.0).xzy;
#else
    position = v_position;
#endif
#if defined(SKY)
    EIGHT(add_sky);
#elif defined(GLOWS)
    EIGHT(add_lamp);
#else
    add_lamp(u_lamp);
#endif
#ifdef VOLUME
    light = vec4(lamps, sky.w);
    float from_below = 0.75 * sky.w * dot(u_sky_ground, LUMA);
    flow = vec4(lamps_flow + sky.xyz * dot(u_sky_zenith, LUMA) - vec3(0.0, from_below, 0.0), 0.0);
#else
    light = vec4(lamps, 4.0 * sky.y);
#endif
}
