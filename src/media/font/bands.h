// A glyph's curves as texels, for fx/text.glsl. The glyph is cut into bands from bottom to top, so
// that a pixel meets only the few curves that cross its own.
#pragma once

#include "media/font/outline.h"

// As the shader's `a_glyph` has it.
typedef struct {
    float first_texel, count, bottom, height; // `height` is one band's
} Bands;

// Adds to a list of texels, four floats each. First comes one for each band: its first texel and
// its number of curves. Then come two for each of those curves: its ends, and its control point.
Bands bands_pack(const Outline *outline, Buffer *texels);
