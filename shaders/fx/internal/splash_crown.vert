// An impact's crown and droplets, all in free flight. Time is in lives of the crown.
#include "fx/lighting.glsl"

const float TURN = 6.2831853;

in vec3 a_position; // see `build` in splash.lua
uniform mat4 u_view_projection;
uniform mat4 u_projection;
uniform vec2 u_resolution;
uniform vec3 u_camera;
// In pairs: centre and radius; time, the crown's greatest height, and the jet's share of droplets.
uniform vec4 u_splashes[64];
out vec3 v_light;
out vec4 v_shape; // crown: turn, height, time, how edge-on; droplet: corner, opacity, -1

vec4 luck(float number, float seed) {
    uvec4 h = uvec4(uint(number) * 4u + uint(seed * 4096.0)) + uvec4(0u, 1u, 2u, 3u);
    h *= 0x9e3779b1u;
    h = (h ^ (h >> 15u)) * 0x85ebca77u;
    h = (h ^ (h >> 13u)) * 0xc2b2ae3du;
    return vec4(h >> 16u) / 65535.0;
}

// Spray scatters all the light around it, and most of all forward.
vec3 light_on(vec3 position) {
    vec3 view = normalize(position - u_camera);
    vec3 light = u_sun_irradiance * (0.3 + 0.2 * dot(view, u_sun_direction));
    for (int i = 0; i < min(u_lamp_count, 4); i++) {
        vec3 to_lamp;
        vec3 irradiance = lighting_lamp(i, position, to_lamp);
        light += irradiance * (0.3 + 0.2 * dot(view, to_lamp));
    }
    light += 1.2 * lighting_local_irradiance(position, vec3(0.0));
    return lighting_fog(light + 0.7 * u_sky_zenith + 0.3 * u_sky_ground, position, u_camera);
}

vec3 place_crown(vec4 place, float time, float height, float seed) {
    float angle = TURN * a_position.x, up = a_position.y, life = min(time, 1.0);
    float ragged = 0.85 + 0.09 * sin(3.0 * angle + 40.0 * seed) + 0.06 * sin(7.0 * angle + seed);
    float radius = place.w * (0.75 + 0.6 * sqrt(life)) +
                   (0.4 * place.w + 0.5 * height * life) * up * up * ragged;
    vec3 outward = vec3(cos(angle), 0.0, sin(angle));
    vec3 position = place.xyz + outward * radius;
    position.y += 4.0 * life * (1.0 - life) * height * up * ragged;
    float edge_on = 1.0 - abs(dot(outward, normalize(position - u_camera)));
    v_shape = vec4(a_position.x + seed, up, life, edge_on);
    return position;
}

vec3 place_droplet(vec4 place, float time, float height, float jet, float seed) {
    vec4 dice = luck(a_position.z, seed), more = luck(a_position.z + 9000.0, seed);
    vec3 outward = vec3(cos(TURN * dice.x), 0.0, sin(TURN * dice.x));
    // Launch speeds, as shares of the crown's.
    float rise = 0.6 + 0.8 * dice.y, spread = 0.1 + 0.3 * dice.z * dice.z;
    float start = 0.15 * more.x, ring = 1.1, size = 0.012 + 0.05 * dice.w * dice.w * dice.w;
    if (more.y < jet) {
        rise = 0.3 + 1.0 * dice.y;
        spread = 0.035 * dice.z * dice.z;
        start = 0.55 + 0.12 * more.x;
        ring = 0.35 * dice.z * (1.1 - dice.y);
        size *= 1.0 + 1.5 * (1.0 - dice.y);
    }
    float flown = time - start;
    vec3 launch = outward * spread + vec3(0.0, rise, 0.0);
    vec3 offset = 4.0 * height * flown * (launch - vec3(0.0, flown, 0.0));
    vec3 centre = place.xyz + outward * (ring * place.w) + offset;

    // At least a pixel wide, drawn out along its flight, and fainter for both.
    vec3 view = normalize(centre - u_camera);
    float pixel =
        2.0 * (u_view_projection * vec4(centre, 1.0)).w / (u_projection[1].y * u_resolution.y);
    float radius = size * place.w, width = max(radius, 0.9 * pixel);
    vec3 travel = (launch - vec3(0.0, 2.0 * flown, 0.0)) * 0.012 * sqrt(height);
    vec3 side = normalize(cross(view, travel) + 1e-9);
    float reach = width + length(travel);
    v_shape = vec4(a_position.xy, min(2.2 * radius * radius / (width * reach), 1.0), -1.0);
    if (flown < 0.0 || offset.y < 0.0) return centre;
    return centre + side * (a_position.x * width) + cross(side, view) * (a_position.y * reach);
}

void main() {
    vec4 place = u_splashes[2 * gl_InstanceID], motion = u_splashes[2 * gl_InstanceID + 1];
    float seed = fract(dot(place.xz, vec2(7.13, 3.71)));
    vec3 position;
    if (a_position.z == 0.0)
        position = place_crown(place, motion.x, motion.y, seed);
    else
        position = place_droplet(place, motion.x, motion.y, motion.z, seed);
    v_light = light_on(position);
    gl_Position = u_view_projection * vec4(position, 1.0);
}
