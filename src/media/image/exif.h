// The turn that a camera notes in a JPEG instead of turning the pixels.
#pragma once

#include "media/image/image.h"

// From 1, upright, to 8, as the Exif standard numbers them; 1 if the bytes do not say.
int exif_orientation(const void *jpeg, size_t size);
// Makes an 8-bit image upright. Leaves it alone on failure.
bool exif_turn_upright(Image *image, int orientation, Error *err);
