// A stretch of time as one image: its frames, made small, in rows from the top left.
#pragma once

#include "base/buffer.h"
#include "media/image/compare.h"
#include "media/image/png.h"

enum { MOTION_MAX_FRAMES = 600 };

typedef struct {
    int frames, columns;
    int width, height; // of a frame in the sheet
    int shrink;        // pixels of the scene's, along each side of one here
    double start_s, fps;
} Motion;

// Lays out frames of that size so that no side is longer than `side`.
Motion motion_plan(int frames, int width, int height, int side);
bool motion_create_sheet(const Motion *motion, Image *sheet, Error *err);
void motion_put_frame(const Motion *motion, Image *sheet, int frame, const Image *picture); // 8-bit

PngComment motion_comment(const Motion *motion); // holds the format's version
// Why a sheet with that comment cannot be compared. `newer` says that it must not be replaced.
bool motion_fits(const Motion *motion, const char *comment, bool *newer, Error *why);

typedef struct {
    bool bad[MOTION_MAX_FRAMES];
    int bad_count, worst_frame;
    Comparison worst;
} MotionVerdict;

// Each frame may have `allowed` outliers.
bool motion_compare(const Motion *motion, const Image *actual, const Image *expected,
                    CompareOptions options, size_t allowed, MotionVerdict *verdict, Image *heat,
                    Error *err);
// Adds "3-7 (0.17 to 0.5 s), 12 (0.92 s)", with frames counted from 1.
void motion_list_bad(const Motion *motion, const MotionVerdict *verdict, Buffer *text);
