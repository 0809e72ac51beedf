// The passes of the running callback.
#pragma once

#include "gfx/draw/pass.h"

typedef struct {
    Pass *items;
    size_t count, capacity;
    uint64_t callback;   // counts them, so that a stale fx.Pass can be told
    bool screen_cleared; // in this frame
} OpenPasses;

Pass *open_passes_add(OpenPasses *passes, const Pass *pass); // opens a copy, and returns it
void open_passes_close(OpenPasses *passes);                  // as the callback ends
void open_passes_free(OpenPasses *passes);
