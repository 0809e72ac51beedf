// Text set in lines. The first baseline is at y = 0, and a capital letter is 1 high.
#pragma once

#include "media/font/typeface.h"

enum { LAYOUT_MOST_BYTES = 65536, LAYOUT_MOST_CURVES = 1 << 20 };

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align; // what of each line lies at x = 0

typedef struct {
    Align align;
    float width;        // lines break at spaces to stay within it; 0 for no limit
    float line_spacing; // times the font's own; 0 is 1
} LayoutDesc;

typedef struct {
    size_t outline;
    Point at;
} PlacedGlyph;

typedef struct {
    PlacedGlyph *glyphs; // those that have ink
    Outline *outlines;   // one for each kind of glyph
    uint32_t *missing;   // the characters that the font lacks, as often as they occur
    size_t glyph_count, outline_count, missing_count;
    Point low, high; // the box around the ink
    float width;     // how far the longest line moves the pen
} Layout;

// `text` is UTF-8. Free the layout also after a failure.
bool layout_text(Layout *layout, Typeface *face, const char *text, size_t size,
                 const LayoutDesc *desc, Error *err);
void layout_free(Layout *layout);
