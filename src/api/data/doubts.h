// Uniforms that no shader has used yet, whose names may be misspelt.
#pragma once

#include "gfx/shader/uniforms.h"

typedef struct {
    Uniforms **sets;
    size_t count, capacity;
    uint64_t warned[64]; // the keys of uniforms
    size_t warned_count;
} Doubts;

void doubts_watch(Doubts *doubts, Uniforms *uniforms);
// Call after a callback. A name has until the end of a frame to meet its shader, or until its set
// is dropped, and then gets one warning.
void doubts_report(Doubts *doubts, bool frame_ended, bool quiet);
void doubts_free(Doubts *doubts);
