// Stores float pictures exactly, as OpenEXR 2: one part, RGBA, 32 bits, scan lines, uncompressed.
#pragma once

#include "media/image/image.h"

// Through output_save, so that a failure leaves an older file whole.
bool exr_save(const Image *image, const char *path, Error *err);
// Reads what exr_save writes, and refuses any other kind of EXR.
bool exr_load_saved(Image *image, const char *path, Error *err);
