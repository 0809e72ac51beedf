// A list of four-float records as a texture, for shaders that read it with texelFetch.
#pragma once

#include "gfx/texture/texture.h"

enum { TEXEL_LIST_WIDTH = 4096 }; // as in fx/internal/texel_list.glsl

// Texel i is at (i % TEXEL_LIST_WIDTH, i / TEXEL_LIST_WIDTH). An empty list gives one of zeros.
Texture *texel_list_create(const float *texels, size_t count, Error *err);
