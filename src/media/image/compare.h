// Tells a changed picture from the same picture as another driver draws it.
//
// Drivers disagree in two ways: by a few levels anywhere, from rounding, and by any amount on the
// pixels that an edge crosses. So a pixel differs only past a tolerance, and is excused if it lies
// on an edge that moved by one pixel. All other pixels that differ are outliers.
#pragma once

#include "media/image/image.h"

typedef struct {
    double tolerance; // of any channel, where 1 is black to white
    bool alpha;       // compare that channel too
    bool strict;      // excuse no edges
    bool relative;    // past -1 and 1, a difference counts as a share of the expected value
} CompareOptions;

typedef struct {
    size_t outliers;
    double largest;       // difference in any channel of any pixel; infinite if one holds a NaN
    int worst_x, worst_y; // the outlier that differs most
} Comparison;

// The images must have one size. If `heat` is not NULL, it becomes a dim copy of `expected` with
// outliers in red to yellow and the other differences in blue.
bool compare_images(const Image *actual, const Image *expected, CompareOptions options,
                    Comparison *result, Image *heat, Error *err);

// How far outside 0 to 1 the values of channels `first` to `last` reach.
float compare_excess(const Image *image, int first, int last);

// Counts the pixels with a NaN or infinite channel, and finds the first.
size_t compare_count_non_finite(const Image *image, int *x, int *y);
