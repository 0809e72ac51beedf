// A glyph as pixels, thinned to lines one pixel wide.
#pragma once

#include "media/font/outline.h"

#include <stdint.h>

// The ink keeps clear of the edges, so every pixel of it has eight neighbours.
typedef struct {
    int width, height; // row 0 is the lowest
    Point corner;      // of pixel 0, in the glyph
    float pixel;       // its side, in the glyph
    uint8_t *ink, *line;
    int steps[8]; // to each neighbour, anticlockwise from the right
} Skeleton;

// Returns false if memory ran out. Free it in either case.
bool skeleton_find(Skeleton *skeleton, const Outline *outline);
void skeleton_free(Skeleton *skeleton);

int skeleton_neighbours(const Skeleton *skeleton, int at); // how many are on a line
float skeleton_depth(const Skeleton *skeleton, int at);    // pixels to the edge of the ink
