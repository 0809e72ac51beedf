// The mean of several pictures, summed on the GPU in floats.
#pragma once

#include "gfx/texture/texture.h"

typedef struct Average Average;

// With `by_alpha`, a pixel's colour counts as far as it is opaque, so that edges get no dark
// fringe.
Average *average_create(int width, int height, bool by_alpha, Error *err);
void average_destroy(Average *average); // takes NULL

bool average_add(Average *average, Texture *picture, Error *err);
// The mean of those added since the last call, in 8 bits. It lasts until the next.
Texture *average_take(Average *average, Error *err);
