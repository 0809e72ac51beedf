// A flake for each instance. It has no state: its path follows from its number and the time.
#include "fx/lighting.glsl"
#include "fx/noise.glsl"

uniform mat4 u_view, u_projection;
uniform vec2 u_resolution;
uniform vec3 u_camera;
uniform float u_time, u_drift;
in vec3 a_position;
out vec2 v_place;
out vec4 v_color;

const vec3 BOX = vec3(11.0, 4.5, 11.0);
const float FOCUS = 4.7, APERTURE = 0.014; // metres

void main() {
    vec3 start = noise_random(ivec3(gl_InstanceID, 0, 0));
    vec3 own = noise_random(ivec3(gl_InstanceID, 1, 0));
    vec3 travel = vec3(u_drift, -(0.5 + 0.4 * own.x) * u_time, 0.0);
    vec3 position = (fract(start + travel / BOX) - vec3(0.5, 0.0, 0.5)) * BOX;
    float flutter = (1.0 + 2.0 * own.y) * u_time + 6.28 * own.z;
    position.xz += 0.06 * vec2(cos(flutter), sin(flutter)) + 0.3 * noise_vector(0.6 * position).xz;

    // A flake that is out of focus, or smaller than a pixel, is drawn larger and that much fainter.
    vec4 seen = u_view * vec4(position, 1.0);
    float radius = 0.002 + 0.004 * own.x * own.x;
    float pixel = -2.0 * seen.z / (u_projection[1][1] * u_resolution.y);
    float drawn = length(vec3(radius, pixel, APERTURE * (1.0 + seen.z / FOCUS)));
    float opacity = min(1.0, 2.0 * radius * radius / (drawn * drawn));

    vec3 to_lamp, light = 0.6 * lighting_lamp(0, position, to_lamp) + 1.8 * u_sky_zenith;
    v_color = vec4(lighting_fog(light, position, u_camera), 1.0) * opacity;
    v_place = a_position.xz;
    gl_Position = u_projection * (seen + vec4(drawn * v_place, 0.0, 0.0));
}
