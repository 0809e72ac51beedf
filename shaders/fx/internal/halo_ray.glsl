// What the halos of all lamps share: a pixel's ray, as far as the picture's depth.
#define LIGHTING_SIMPLE
#include "fx/halo.glsl"
#include "fx/lighting.glsl"

uniform sampler2D u_depth;
uniform float u_gain;
uniform vec3 u_camera;
uniform vec2 u_resolution;
uniform mat4 fx_inverse_view_projection;

const float SPILL = 0.06; // of a hooded lamp's light leaves it all round, off its wet glass

// From the camera to what shows at `uv`.
vec3 halo_ray(vec2 uv) {
    // The farther of two depths, so that wires and twigs cut no steps in this small picture.
    vec2 offset = 0.375 / u_resolution;
    float depth =
        max(textureLod(u_depth, uv - offset, 0.0).r, textureLod(u_depth, uv + offset, 0.0).r);
    vec3 ndc = vec3(uv, min(depth, 0.99999)) * 2.0 - 1.0;
    vec4 seen = fx_inverse_view_projection * vec4(ndc, 1.0);
    return seen.xyz / seen.w - u_camera;
}

// The radiance along a ray for each unit of a lamp's intensity. `lamp.w` is its radius, and
// `axis.w` is 1 if it is hooded.
float halo_share(vec4 lamp, vec4 axis, vec3 direction, float length_m) {
    vec3 to_lamp = lamp.xyz - u_camera;
    float nearest_m = dot(to_lamp, direction);
    vec3 miss = direction * nearest_m - to_lamp;
    float miss_m = max(length(miss), lamp.w + 1e-3);
    float share = halo_bare(u_fog_extinction, miss_m, nearest_m, length_m);
    if (axis.w > 0.0) {
        share = SPILL * share + halo_hooded(u_fog_extinction, miss_m, nearest_m, length_m,
                                            dot(miss, axis.xyz), dot(direction, axis.xyz));
    }
    return share * lighting_clarity(length(to_lamp));
}
