// The colours of what has melted off a textured model: its own, marbled as they run together.
#include "fx/internal/melt_front.glsl"

uniform sampler2D u_melt_palette; // u runs around the model's axis, and v from its foot to its top
uniform float u_melt_top;         // its height in metres

// `xz` is in metres of a 0.2 m thing, and `level` is the height that the colour came from, as a
// share of the whole.
vec3 melt_palette(vec2 xz, float level, float stir) {
    vec2 wander = sin(xz.yx * 47.0 + 1.7 * sin(xz * 36.0 + 9.0 * u_melt_height / u_melt_top));
    xz += stir * (0.016 * wander + 0.004 * sin(xz.yx * 130.0 + 3.0 * wander));
    level = clamp(level + 0.05 * stir * wander.x * wander.y, 0.03, 0.97);
    vec2 uv = vec2(atan(xz.y, xz.x + 1e-9) / 6.2831853, level);
    vec3 opposite = textureLod(u_melt_palette, uv + vec2(0.5, 0.0), 0.0).rgb;
    return mix(textureLod(u_melt_palette, uv, 0.0).rgb, opposite, 0.5 * exp(-150.0 * length(xz)));
}
