// The lamps' halos along each pixel's ray, as far as the picture's depth.
#define LIGHTING_SIMPLE
#include "fx/halo.glsl"
#include "fx/lighting.glsl"

#ifndef HALO_LAMPS
#define HALO_LAMPS 8
#endif

uniform sampler2D u_depth;
uniform float u_gain;
uniform vec3 u_camera;
uniform vec2 u_resolution;
uniform mat4 fx_inverse_view_projection;

in vec2 v_uv;
out vec4 color;

const float SPILL = 0.06; // of a hooded lamp's light leaves it all round, off its wet glass

vec3 lamp_halo(int i, vec3 direction, float length_m) {
    vec3 to_lamp = u_lamp_position[i].xyz - u_camera;
    float nearest_m = dot(to_lamp, direction);
    vec3 miss = direction * nearest_m - to_lamp;
    float miss_m = max(length(miss), u_lamp_position[i].w + 1e-3);
    vec4 axis = u_lamp_direction[i];
    float share = halo_bare(u_fog_extinction, miss_m, nearest_m, length_m);
    if (axis.w > 0.0) {
        share = SPILL * share + halo_hooded(u_fog_extinction, miss_m, nearest_m, length_m,
                                            dot(miss, axis.xyz), dot(direction, axis.xyz));
    }
    return u_lamp_intensity[i].rgb * share * lighting_clarity(length(to_lamp));
}

void main() {
    // The farther of two depths, so that wires and twigs cut no steps in this small picture.
    vec2 offset = 0.375 / u_resolution;
    float depth =
        max(textureLod(u_depth, v_uv - offset, 0.0).r, textureLod(u_depth, v_uv + offset, 0.0).r);
    vec3 ndc = vec3(v_uv, min(depth, 0.99999)) * 2.0 - 1.0;
    vec4 seen = fx_inverse_view_projection * vec4(ndc, 1.0);
    vec3 ray = seen.xyz / seen.w - u_camera;
    float length_m = length(ray);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < HALO_LAMPS; i++) {
        if (i < u_lamp_count) sum += lamp_halo(i, ray / length_m, length_m);
    }
    color = vec4(u_gain * sum, 0.0);
}
