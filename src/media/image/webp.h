// WebP pictures, through libwebp.
#pragma once

#include "media/image/image.h"

bool webp_decode(Image *image, const void *bytes, size_t size,
                 Error *err); // free it on failure too
