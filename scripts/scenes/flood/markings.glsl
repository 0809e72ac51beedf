// The dashed line down the middle of the road.
#include "fx/paving.glsl"

void ground_hook(inout Paving paving) {
    float line = paving_band(paving.xz.x, 0.06, paving.pixel.x);
    float dash = paving_stripes(paving.xz.y / 5.0, 0.4, paving.pixel.y / 5.0);
    paving_paint(paving, vec3(0.6, 0.6, 0.56), line * dash);
}
