// The hole in the surface, and through it the cavity's far wall.
#include "fx/lighting.glsl"
#include "fx/noise.glsl"
#include "fx/reflection.glsl"

uniform vec4 u_mouth; // its middle and radius
uniform vec4 u_ball;  // its middle and radius
uniform vec3 u_camera;
in vec3 v_position;
out vec4 color;

void main() {
    vec3 ray = normalize(v_position - u_camera);
    vec2 from = v_position.xz - u_mouth.xz;
    float radius = u_mouth.w, inside = radius * radius - dot(from, from);
    float b = dot(from, ray.xz), a = max(dot(ray.xz, ray.xz), 1e-4);
    float reach = (sqrt(max(b * b + a * inside, 0.0)) - b) / a;
    vec3 wall = v_position + ray * reach;
    // The lip rounds over from level to upright.
    vec3 inward = vec3(u_mouth.x - wall.x, 0.0, u_mouth.z - wall.z) / radius;
    vec3 normal = inward + vec3(0.0, 0.15 + 2.0 * exp(22.0 * wall.y), 0.0);
    normal = normalize(normal + 0.2 * noise_vector(wall * vec3(30.0, 6.0, 30.0)));
    vec3 daylight = u_sky_zenith + u_sun_irradiance * u_sun_direction.y / BRDF_PI;
    vec3 water = daylight * vec3(0.012, 0.075, 0.11) * (0.35 + exp(5.0 * wall.y));
    vec3 mirrored = reflect(ray, normal);
    float glint = 0.06 + fresnel(abs(dot(ray, normal)), WATER_IOR);
    vec3 seen = mix(water, daylight * smoothstep(-0.4, 0.6, mirrored.y), glint);
    vec3 to_ball = u_ball.xyz - v_position;
    float clear = step(u_ball.w, length(cross(to_ball, ray)));
    color = vec4(seen, 1.0) * clear * smoothstep(0.0, 0.25, inside / (radius * radius));
}
