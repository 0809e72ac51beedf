// Pictures in memory: four channels, top row first, no padding.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef enum { PIXEL_U8, PIXEL_U16, PIXEL_F32 } PixelType;

typedef struct {
    int width, height;
    PixelType type;
    void *pixels;
} Image;

bool image_create(Image *image, int width, int height, PixelType type, Error *err); // unset pixels
bool image_check_size(double width, double height, Error *err); // against the limit on a side
void image_free(Image *image);
size_t image_row_size(const Image *image); // bytes
void image_pixel(const Image *image, int x, int y, float rgba[4]);
void image_set_pixel(Image *image, int x, int y, const float rgba[4]); // rounds and clamps to fit
void image_flip(Image *image);                                         // top to bottom, in place
// Replaces sRGB values with linear light, as floats. Leaves the image alone on failure.
bool image_decode_srgb(Image *image, Error *err);

// Errors name the file. `name` stands in for it when the bytes come from elsewhere.
bool image_load(Image *image, const char *path, Error *err);
bool image_decode(Image *image, const void *bytes, size_t size, const char *name, Error *err);
