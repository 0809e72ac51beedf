// Now and then, while the panel shows, logs a frame so that the panel can look for NaN in it.
#pragma once

#include "editor/transport.h"
#include "gfx/inspect/draw_log.h"

typedef struct {
    bool armed;
    int64_t generation;
    uint64_t picture; // the content id of the last one seen while paused
    double next_s;    // while playing
    double settled_s; // when that picture is due for a look; 0 once it has had one
    double began_s;
    DrawLog *log;    // waits for the panel to take it
    bool bad_floats; // a float target of that frame holds NaN or infinity
} NanWatch;

// Call these just before and just after the panel draws. The first may leave a log.
void nan_watch_collect(NanWatch *watch, Transport *transport, bool shown);
void nan_watch_plan(NanWatch *watch, const Transport *transport, bool shown);
double nan_watch_wake_s(const NanWatch *watch); // when the panel must draw for it; may be infinite
void nan_watch_free(NanWatch *watch);
