// The uniforms that the runtime fills in.
#pragma once

#include <stdint.h>

static const float IDENTITY[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

typedef struct {
    float time, resolution[2], mouse[2];
    float view[16], projection[16], view_projection[16], inverse_view_projection[16], camera[3];
    float jitter[2];
    int32_t sample;
    float clip[4]; // the pass's plane, in clip space
    int32_t fill;  // the draw covers the target
} Builtins;
