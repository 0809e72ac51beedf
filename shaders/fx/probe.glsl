// Reflections from a box-projected cube map. Its uniforms come from `fx.probe`.
#include "fx/reflection.glsl"

uniform samplerCube u_probe;
uniform vec3 u_probe_center;
uniform vec3 u_probe_min;
uniform vec3 u_probe_max;
uniform float u_probe_levels; // log2 of a face's pixels

// What a ray from `position` meets, as it was drawn, blurred for a perceptual `roughness`.
vec3 probe_sample(vec3 position, vec3 direction, float roughness) {
    vec3 inside = clamp(position, u_probe_min, u_probe_max);
    vec3 lookup = reflection_box(inside, direction, u_probe_center, u_probe_min, u_probe_max);
    // The mip whose texels are about as wide as the lobe, which spans 2 roughness² radians.
    float level = u_probe_levels + log2(max(roughness * roughness, 1e-6));
    return textureLod(u_probe, lookup, clamp(level, 0.0, u_probe_levels - 1.0)).rgb;
}
