// Far tower blocks, with storeys of windows, some lit.
#include "fx/tiling_noise.glsl"
#include "scenery.glsl"

void main() {
    vec2 place = v_uv / vec2(1.5, 3.0), from_middle = abs(fract(place) - 0.5);
    vec2 pane = clamp((vec2(0.34, 0.2) - from_middle) / fwidth(place) + 0.5, 0.0, 1.0);
    vec4 luck = tiling_hash(ivec2(floor(place)), 1);
    float glass = pane.x * pane.y * step(v_normal.y, 0.5);
    vec3 wall = v_color.r * (1.0 - 0.8 * glass) * sky_ambient(v_normal, u_sky_zenith, u_sky_ground);
    vec3 lamp = mix(vec3(1.0, 0.6, 0.25), vec3(0.7, 0.9, 1.0), step(0.7, luck.y));
    color =
        fogged(wall + lamp * glass * step(0.72, luck.x) * luck.z * luck.z * 14.0 * glow_scale());
}
