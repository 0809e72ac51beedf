#include "media/font/bands.h"

#include <math.h>
#include <string.h>

enum { MOST_BANDS = 32, CURVES_A_BAND = 2 };

static float texel_count(const Buffer *texels) {
    size_t count = texels->size / sizeof(float[4]);
    return (float)count;
}

// A level curve covers nothing, since coverage is summed along y.
static bool crosses(const Curve *curve, float bottom, float top) {
    return curve->from.y != curve->to.y && fmaxf(curve->from.y, curve->to.y) >= bottom &&
           fminf(curve->from.y, curve->to.y) <= top;
}

Bands bands_pack(const Outline *outline, Buffer *texels) {
    size_t count = outline_count(outline) / CURVES_A_BAND + 1, start = texels->size;
    if (count > MOST_BANDS) count = MOST_BANDS;
    float height = fmaxf(outline->high.y - outline->low.y, 1e-6F) / (float)count;
    Bands bands = {texel_count(texels), (float)count, outline->low.y, height};
    float headers[MOST_BANDS][4] = {{0}};
    buffer_extend(texels, count * sizeof *headers);
    for (size_t band = 0; band < count; band++) {
        float bottom = bands.bottom + height * (float)band;
        float margin = height / 256; // the shader rounds the band's edges in its own way
        headers[band][0] = texel_count(texels);
        for (size_t i = 0; i < outline_count(outline); i++) {
            const Curve *curve = &outline_curves(outline)[i];
            if (!crosses(curve, bottom - margin, bottom + height + margin)) continue;
            const float pair[8] = {curve->from.x, curve->from.y,    curve->to.x,
                                   curve->to.y,   curve->control.x, curve->control.y};
            buffer_add(texels, pair, sizeof pair);
            headers[band][1]++;
        }
    }
    if (!texels->failed) memcpy(texels->data + start, headers, count * sizeof *headers);
    return bands;
}
