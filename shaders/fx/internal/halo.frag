// Adds the lamps' halos: over the whole picture up to its depth, or on one lamp's quad.
#define LIGHTING_SIMPLE
#include "fx/halo.glsl"
#include "fx/lighting.glsl"

uniform vec3 u_camera;
uniform float u_strength;

out vec4 color;

const float SPILL = 0.06; // of a hooded lamp's light leaves it all round, off its wet glass

vec3 lamp_halo(int i, vec3 direction, float length_m) {
    vec3 to_lamp = u_lamp_position[i].xyz - u_camera;
    float nearest_m = dot(to_lamp, direction);
    vec3 miss = direction * nearest_m - to_lamp;
    float miss_m = max(length(miss), u_lamp_position[i].w + 1e-3);
    vec4 axis = u_lamp_direction[i];
    float bare = halo_bare(u_fog_extinction, miss_m, nearest_m, length_m);
    float hooded = halo_hooded(u_fog_extinction, miss_m, nearest_m, length_m, dot(miss, axis.xyz),
                               dot(direction, axis.xyz));
    float clarity = fog_transmittance(length(to_lamp), u_fog_extinction);
    return u_lamp_intensity[i].rgb * mix(bare, hooded + SPILL * bare, axis.w) * clarity;
}

#ifdef HALO_QUADS
flat in int v_lamp;
in vec3 v_position;
in vec2 v_corner;

void main() {
    float fade = max(1.0 - dot(v_corner, v_corner), 0.0);
    vec3 halo = lamp_halo(v_lamp, normalize(v_position - u_camera), 1e3);
    color = vec4(u_strength * fade * fade * halo, 0.0);
}
#else
uniform sampler2D u_depth;
uniform int u_lamps;
uniform mat4 fx_inverse_view_projection;

in vec2 v_uv;

void main() {
    float depth = min(texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r, 0.99999);
    vec4 seen = fx_inverse_view_projection * vec4(vec3(v_uv, depth) * 2.0 - 1.0, 1.0);
    vec3 ray = seen.xyz / seen.w - u_camera;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < min(u_lamp_count, u_lamps); i++) {
        sum += lamp_halo(i, normalize(ray), length(ray));
    }
    color = vec4(u_strength * sum, 0.0);
}
#endif
