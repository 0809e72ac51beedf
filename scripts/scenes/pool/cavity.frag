// Air seen from the water. Past 49 degrees its wall is a perfect mirror, so it looks like foil.
#include "fx/lighting.glsl"
#include "fx/noise.glsl"
#include "fx/reflection.glsl"

uniform vec3 u_camera;
uniform float u_time;
in vec3 v_position, v_normal;
in float v_radius;
out vec4 color;

void main() {
    if (v_radius < 0.012) discard;
    vec3 grain = v_position * vec3(22.0, 16.0, 22.0) + vec3(0.0, 9.0 * u_time, 0.0);
    vec3 normal = normalize(normalize(v_normal) + 0.4 * noise_vector(grain) +
                            0.1 * noise_vector(2.7 * grain));
    vec3 entry = refraction_apparent(v_position, u_camera, 0.0);
    vec3 ray = refract(normalize(entry - u_camera), vec3(0.0, 1.0, 0.0), 1.0 / WATER_IOR);
    vec3 mirrored = reflect(ray, normal);
    vec3 daylight = u_sky_zenith + u_sun_irradiance * u_sun_direction.y / BRDF_PI;
    vec3 seen = daylight * mix(vec3(0.1, 0.22, 0.27), vec3(1.5, 1.1, 1.0),
                               smoothstep(-0.85, -0.45, mirrored.y));
    seen += 0.5 * u_sun_irradiance * pow(max(dot(mirrored, u_sun_direction), 0.0), 12.0);
    // Its neck breaks up into froth.
    float froth = 1.0 - smoothstep(0.03, 0.16, v_radius);
    float share = 0.45 + 0.55 * fresnel(abs(dot(ray, normal)), 1.0 / WATER_IOR);
    color = vec4(mix(mix(0.42 * daylight, seen, share), 0.6 * daylight, 0.7 * froth), 1.0);
}
