// The panel's monospaced font, drawn at one size.
#pragma once

#include "media/image/image.h"

#include <stdint.h>

enum { FONT_COLUMNS = 32 };

// Character i fills cell i of the sheet, row by row, as coverage in every channel.
typedef struct {
    Image sheet;
    int cell_width, cell_height;
} Font;

// `cell_width` is in pixels. Free the sheet with image_free.
bool font_draw(Font *font, int cell_width, const int32_t *characters, int count, Error *err);
