// Gathers the sky's and the lamps' light at a point of a volume or of a floor. Passes add up.
#include "fx/lighting.glsl"

uniform sampler2DShadow u_sky_atlas;
uniform vec2 u_sky_grid;
uniform vec4 u_sky_rows[3 * 48]; // from the world to each tile
uniform vec3 u_sky_directions[48];
uniform int u_sky_count;
uniform float u_sky_bias; // metres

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

float sky_seen(int i, vec3 position) {
    vec4 lifted = vec4(position + u_sky_directions[i] * u_sky_bias, 1.0);
    vec3 place = vec3(dot(u_sky_rows[3 * i], lifted), dot(u_sky_rows[3 * i + 1], lifted),
                      dot(u_sky_rows[3 * i + 2], lifted));
    int across = int(u_sky_grid.x);
    place.xy = (vec2(i % across, i / across) + clamp(place.xy, 0.004, 0.996)) / u_sky_grid;
    return textureLod(u_sky_atlas, place, 0.0);
}

void main() {
#ifdef VOLUME
    vec3 position = u_corner + vec3(v_uv * u_span, 0.0).xzy;
    vec3 lift = vec3(0.0);
#else
    vec3 position = v_position;
    vec3 lift = vec3(0.0, 1.0, 0.0);
#endif
    // A third of the zenith's radiance is the open sky's mean over the whole sphere.
    vec4 sky = vec4(0.0); // first moment, and mean
    for (int i = 0; i < u_sky_count; i++) {
        float seen = sky_seen(i, position);
        sky += vec4(u_sky_directions[i] * mix(0.5 * BOUNCE, 1.0, seen), mix(BOUNCE, 1.0, seen));
    }
    sky /= 3.0 * float(max(u_sky_count, 1));

    vec3 lamps = vec3(0.0), lamps_flow = vec3(0.0);
    for (int i = 0; i < u_lamp_count; i++) {
        vec3 to_lamp;
        vec3 direct = lighting_lamp(i, position, to_lamp) * lighting_lamp_shadow(i, position, lift);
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
#ifdef VOLUME
    light = vec4(lamps, sky.w);
    float from_below = 0.75 * sky.w * dot(u_sky_ground, LUMA);
    flow = vec4(lamps_flow + sky.xyz * dot(u_sky_zenith, LUMA) - vec3(0.0, from_below, 0.0), 0.0);
#else
    light = vec4(lamps, 4.0 * sky.y);
#endif
}
