// A spark for each instance, drawn out along its path. It is born again each time that it dies.
#include "fx/noise.glsl"
#include "glow.glsl"

uniform mat4 u_view, u_projection;
uniform vec2 u_resolution;
uniform float u_time, u_wind, u_height, u_bed;
in vec3 a_position;
out vec2 v_place;
out vec3 v_light;

const float LIFE_S = 2.2, SHUTTER_S = 0.03;

vec3 seen_at(vec3 own, float age) {
    float y = 0.2 + (0.8 + own.y) * u_height * age;
    vec3 path =
        vec3(0.6 * u_bed * (own.x - 0.5) + 0.6 * u_wind * y, y, 0.6 * u_bed * (own.z - 0.5));
    return (u_view *
            vec4(path + 0.3 * age * noise_vector(40.0 * own + vec3(0.0, 2.5 * age, 0.0)), 1.0))
        .xyz;
}

void main() {
    vec3 fixed_chance = noise_random(ivec3(gl_InstanceID, -1, 0));
    float lives = u_time / LIFE_S + fixed_chance.x, age = fract(lives) * LIFE_S;
    vec3 own = noise_random(ivec3(gl_InstanceID, lives, 0));
    vec3 head = seen_at(own, age), along = head - seen_at(own, age - SHUTTER_S);

    float pixel = -2.0 * head.z / (u_projection[1][1] * u_resolution.y);
    float radius = 0.0016, drawn = max(radius, pixel);
    vec2 across = normalize(vec2(along.y, -along.x) + 1e-6);
    v_place = a_position.xz;
    v_light = 14.0 * radius / drawn * glow(1650.0 - (150.0 + 450.0 * fixed_chance.y) * age);
    v_light *= smoothstep(0.0, 0.3, LIFE_S - age);
    gl_Position = u_projection *
                  vec4(head + 0.5 * along * v_place.y + vec3(across, 0.0) * drawn * v_place.x, 1.0);
}
