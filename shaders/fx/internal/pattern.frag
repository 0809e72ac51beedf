// Draws one repeat of a building material: slope in red and green, tone in blue, joints in alpha.
#include "fx/tiling_noise.glsl"

in vec2 v_uv;
uniform vec2 u_blocks; // bricks, stones or tiles across and up; 0 for none
uniform vec2 u_joint;  // half a joint, as a share of a block
uniform vec2 u_grain;  // the coarsest grain's cells
uniform vec3 u_amount; // of tone between blocks, of tone in the grain, and of relief in the grain
out vec4 color;

// Height, tone and joint.
vec3 material(vec2 uv) {
    vec4 grain = tiling_fractal(uv, u_grain, 4, 0.8, 3) - 0.5;
    vec3 result = vec3(u_amount.z * grain.x, u_amount.y * (grain.y + 0.5 * grain.x), 0.0);
    if (u_blocks.x == 0.0) return result;
    vec2 place = fract(uv) * u_blocks;
    place.x += 0.5 * mod(floor(place.y), 2.0);
    vec4 luck = tiling_hash(ivec2(mod(place, u_blocks)), 9) - 0.5;
    vec2 from_edge = (0.5 - abs(fract(place) - 0.5)) / u_joint + 1.2 * grain.zw;
    float edge = min(from_edge.x, from_edge.y);
    float joint = 1.0 - smoothstep(0.7, 1.3, edge);
    result.x += smoothstep(0.4, 2.0, edge) * (1.0 + 0.6 * luck.z);
    result.y += u_amount.x * (luck.x + 0.5 * luck.w - (luck.y > 0.42 ? 0.7 : 0.0)) * (1.0 - joint);
    return vec3(result.xy, joint);
}

void main() {
    vec2 texel = fwidth(v_uv);
    vec3 here = material(v_uv);
    vec2 rise = vec2(material(v_uv + vec2(texel.x, 0.0)).x, material(v_uv + vec2(0.0, texel.y)).x);
    color = vec4(0.5 + 0.5 * (rise - here.x), 0.5 + 0.5 * here.y, here.z);
}
