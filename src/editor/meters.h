// What a window's recent frames cost, and the passes that its scene has run.
#pragma once

#include "gfx/draw/profile.h"

enum { METER_FRAMES = 120 };

typedef struct {
    PassProfile profile; // holds on to its targets; the time is smoothed
    bool active;         // or else it ran only while loading, or some time ago
} MeteredPass;

typedef struct {
    double frame_ms[METER_FRAMES]; // from one frame to the next; a ring
    int64_t frames;
    double work_ms;   // of the latest frame's updates and draw, on the CPU; smoothed
    double reload_ms; // of the latest reload
    int draw_calls;
    int64_t triangles;
    MeteredPass passes[PROFILE_PASSES]; // of loading, of update, then of draw, each as first seen
    int pass_count;
} Meters;

void meters_add_frame(Meters *meters, double frame_ms, double work_ms);
// `whole` says that the profile covers a tick and a draw, so that other passes are no longer
// active.
void meters_add_passes(Meters *meters, const Profile *profile, bool whole);
// Starts over with the passes of a load or a replay.
void meters_restart_passes(Meters *meters, const Profile *load);
void meters_free(Meters *meters);
