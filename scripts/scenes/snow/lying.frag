// Snow that glitters. Where it is thin, the ground shows through.
#include "fx/lighting.glsl"
#include "fx/noise.glsl"

uniform vec3 u_camera;
in vec3 v_position, v_normal;
in float v_depth;
out vec4 color;

void main() {
    vec3 grain = noise_vector(v_position * 45.0);
    float white = smoothstep(0.0, 0.012, v_depth - 0.006 * (1.0 + grain.x));
#ifdef TOPS
    if (v_depth < 0.002) discard;
    white = 1.0;
#endif
    vec3 albedo = mix(vec3(0.05, 0.045, 0.03), vec3(0.86, 0.88, 0.92), white);
    vec3 normal = normalize(normalize(v_normal) + 0.08 * grain);
    Surface snow = lighting_surface(v_position, normal, albedo);
    snow.roughness = 0.8;
    vec3 light = lighting_shade(snow, u_camera);

    // A crystal flashes when its own facet mirrors the lamp.
    vec3 to_lamp, facet = normalize(noise_random(ivec3(floor(v_position * 150.0))) - 0.5);
    lighting_lamp(0, v_position, to_lamp);
    if (dot(facet, normalize(to_lamp + normalize(u_camera - v_position))) > 0.992) {
        light += 5.0 * white * lighting_shade_lamps(snow, u_camera);
    }
    color = vec4(lighting_fog(light, v_position, u_camera), 1.0);
}
