// Draws one repeat of domed setts, in the channels of pattern.frag.
#include "fx/tiling_noise.glsl"

in vec2 v_uv;
uniform vec2 u_blocks; // stones along a row, and rows
out vec4 color;

// How far the joint before stone `i` lies from its even place, in stones.
float joint_shift(float i, float row) {
    return 0.5 * (tiling_hash(ivec2(mod(vec2(i, row) + 0.5, u_blocks)), 6).x - 0.5);
}

// Height, tone and joint.
vec3 material(vec2 uv) {
    vec4 grain = tiling_fractal(uv, vec2(48.0), 4, 0.7, 3) - 0.5;
    vec2 place = (uv + 0.012 * (tiling_noise(uv, vec2(5.0, 4.0), 11).xy - 0.5)) * u_blocks;
    float row = floor(place.y);
    place.x += 7.0 * tiling_hash(ivec2(0, int(mod(row + 0.5, u_blocks.y))), 5).x;
    float i = floor(place.x);
    if (place.x < i + joint_shift(i, row))
        i -= 1.0;
    else if (place.x > i + 1.0 + joint_shift(i + 1.0, row))
        i += 1.0;
    float left = i + joint_shift(i, row), right = i + 1.0 + joint_shift(i + 1.0, row);
    vec4 luck = tiling_hash(ivec2(mod(vec2(i, row) + 0.5, u_blocks)), 9) - 0.5;

    // From here on lengths are in rows.
    float stretch = u_blocks.y / u_blocks.x;
    vec2 from_middle = vec2((place.x - 0.5 * (left + right)) * stretch, place.y - row - 0.5);
    from_middle += 0.09 * luck.w * vec2(from_middle.y, -from_middle.x);
    const float CORNER = 0.24;
    vec2 out_of = abs(from_middle) - 0.5 * vec2((right - left) * stretch, 1.0) + CORNER;
    float into = CORNER - length(max(out_of, 0.0)) - min(max(out_of.x, out_of.y), 0.0);
    into += 0.07 * grain.z - 0.04 - 0.03 * luck.z;
    float rim = 1.0 - clamp(into / 0.24, 0.0, 1.0), stone = smoothstep(-0.01, 0.04, into);
    float top = 1.0 - 0.3 * dot(from_middle, from_middle) + 0.5 * dot(luck.yz, from_middle);
    float height = (1.0 - rim * rim) * top + 0.07 * grain.x;
    float tone = stone * (0.85 * luck.x + 0.3 * luck.w) + 0.45 * grain.y;
    return vec3(height, tone, mix(1.0, 0.5 * rim * rim + 0.12 + 0.24 * luck.y, stone));
}

void main() {
    vec2 texel = fwidth(v_uv);
    vec3 here = material(v_uv);
    vec2 rise = vec2(material(v_uv + vec2(texel.x, 0.0)).x, material(v_uv + vec2(0.0, texel.y)).x);
    const float DOME = 0.1; // a stone's height over its width
    vec2 slope = (rise - here.x) * DOME / (texel * u_blocks.y);
    color = vec4(0.5 + 0.5 * slope, 0.5 + 0.5 * here.y, here.z);
}
