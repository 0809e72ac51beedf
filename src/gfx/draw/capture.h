// Reading back what a vertex shader computes, by transform feedback.
#pragma once

#include "gfx/draw/pass.h"

typedef struct {
    double *values; // `width` for each vertex; the caller frees them
    int width;
    bool whole; // the output is of an integer type
} Capture;

// Ignores the draw's transform. `builtins` gives the time and the like.
bool capture_output(Capture *capture, const Draw *draw, const Builtins *builtins,
                    const char *output, Error *err);
