// Writes pictures as 8-bit PNG. Any thread may call these.
#pragma once

#include "base/buffer.h"
#include "media/image/image.h"

typedef struct {
    bool alpha;          // false saves an opaque picture
    bool bottom_up;      // the image's first row is the picture's last, as OpenGL reads them
    const char *comment; // ASCII, or NULL
} PngOptions;

// Adds the file's bytes to `png`. Deeper pixels are clamped and rounded to 8 bits.
bool png_encode(const Image *image, PngOptions options, Buffer *png, Error *err);
// The comment that png_encode gave a file; empty if there is none.
typedef struct {
    char text[128];
} PngComment;
PngComment png_comment(const Buffer *png);
// Through output_save, so that a failure leaves an older file whole.
bool png_save(const Image *image, PngOptions options, const char *path, Error *err);
