// The dashed line down the middle of the road, and the grate in each gutter.
#include "fx/paving.glsl"

void ground_hook(inout Paving paving) {
    float line = paving_band(paving.xz.x, 0.06, paving.pixel.x);
    float dash = paving_stripes(paving.xz.y / 5.0, 0.4, paving.pixel.y / 5.0);
    paving_paint(paving, vec3(0.6, 0.6, 0.56), line * dash);

    vec2 at = vec2(abs(paving.xz.x), paving.xz.y) - vec2(3.25, 1.9);
    float frame = paving_band(at.x, 0.22, paving.pixel.x) * paving_band(at.y, 0.3, paving.pixel.y);
    float within =
        paving_band(at.x, 0.18, paving.pixel.x) * paving_band(at.y, 0.26, paving.pixel.y);
    float slots = within * paving_stripes(at.x / 0.06, 0.5, paving.pixel.x / 0.06);
    paving.albedo = mix(paving.albedo, vec3(0.13, 0.11, 0.1) * (1.0 - slots), frame);
}
