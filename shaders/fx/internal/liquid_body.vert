// A part of a melting model. It bends with its particles, and sinks under the melt as it wears.
#include "fx/distance_field.glsl"
#include "fx/internal/atlas.glsl"
#include "fx/internal/liquid_outputs.glsl"

in vec3 a_position;
in vec3 a_normal;
in vec2 a_uv;
in vec2 a_uv2;
in vec4 a_color;
in vec4 a_tangent;
uniform ivec4 u_grid;
uniform sampler2D u_liquid_moved, u_liquid_state;
uniform sampler3D u_liquid_colors;
uniform vec3 u_liquid_color;
uniform float u_spacing, u_liquid_hiding;
uniform float u_melt_scale; // metres in a unit of the model

vec3 moved(vec3 place) {
    vec4 sum = atlas_sample(u_liquid_moved, u_grid, place);
    return sum.xyz / sum.w;
}

// As liquid_corners.frag measures it.
float thickness() {
    float sum = 0.5, reach = 0.0, through = 1.0, cell = 1.4 * u_spacing;
    for (float stride = 1.0; stride < 9.0; stride *= 1.5) {
        float away = distance_field(a_position - a_normal * (cell * (reach + 0.5 * stride))).w;
        through = min(through, 1.0 - smoothstep(-cell, 2.0 * cell, away));
        sum += stride * through;
        reach += stride;
    }
    return sum * cell;
}

void main() {
    vec3 place = (a_position - u_distance_min) / u_spacing;
    vec2 by = vec2(2.0, 0.0), state = atlas_sample(u_liquid_state, u_grid, place).xy;
    vec3 x = moved(place + by.xyy), y = moved(place + by.yxy), z = moved(place + by.yyx);
    vec3 back_x = moved(place - by.xyy), back_y = moved(place - by.yxy),
         back_z = moved(place - by.yyx);
    mat3 bend = mat3(1.0) + mat3(x - back_x, y - back_y, z - back_z) / (2.0 * by.x * u_spacing);
    vec3 normal =
        mat3(cross(bend[1], bend[2]), cross(bend[2], bend[0]), cross(bend[0], bend[1])) * a_normal;
    normal *= inversesqrt(max(dot(normal, normal), 1e-20));
    float stretch = max(length(bend[0]), max(length(bend[1]), length(bend[2])));
    float wear = max(state.y, smoothstep(1.5, 3.0, stretch) * min(3.0 * state.y, 1.0));

    vec3 position = a_position + 0.4 * moved(place) + 0.1 * (x + y + z + back_x + back_y + back_z);
    float thick = thickness();
    position -= normal * min(u_liquid_hiding, 0.4 * thick) * smoothstep(0.3, 0.85, wear);
    place_vertex(position, normal, a_position, a_normal);
    v_scale *= u_melt_scale;
    v_uv = a_uv;
    v_uv2 = a_uv2;
    v_color = a_color;
    v_tangent = vec4(mat3(a_model) * (bend * a_tangent.xyz),
                     a_tangent.w * sign(determinant(mat3(a_model))));
    vec3 uv = (a_position - u_distance_min) / (u_distance_max - u_distance_min);
    v_tint = u_liquid_color * textureLod(u_liquid_colors, uv, 0.0).rgb;
    // A corner that has run away must not drag a sliver behind it.
    v_liquid = vec4(state.x, wear, thick, 0.8 - wear - 20.0 * smoothstep(0.85, 1.0, wear));
}
