// The checkpoints of a run, each of which is what a replay of the journal gives at its tick. They
// keep within a budget of memory: dense near the playhead, and thinner further off.
#pragma once

#include "player/playhead.h"
#include "scene/checkpoint.h"

typedef struct {
    Checkpoint *checkpoint;
    Playhead place; // has no scene
} Moment;

typedef struct {
    Moment *items; // in order of tick
    size_t count, capacity;
    size_t bytes;
    bool has_pin;
    int64_t pin;           // a tick that is to be reached at once
    double take_s, tick_s; // what a checkpoint and a tick have cost of late
    bool has_refused;      // the latest was too large
    int64_t refused_at;
} History;

// The caller owns the moment. False if the scene cannot be copied.
bool moment_take(Moment *moment, const Playhead *head, CheckpointKind kind);
// Fills an empty playhead. It shares its scene with any other that was on that scene, and which is
// thereby out of date. Leaves it empty on failure.
bool moment_resume(const Moment *moment, Playhead *to);
// Brings back the playhead that the moment was taken from. A failure breaks it.
void moment_return(const Moment *moment, Playhead *head);
void moment_free(Moment *moment);

// Takes a checkpoint if one is due there. `focus` is the tick that the user is at, or bound for.
void history_offer(History *history, const Playhead *head, int64_t focus);
void history_note_tick(History *history, double seconds);
// The latest from which `tick` can be reached, or NULL.
const Moment *history_before(const History *history, int64_t tick);
void history_forget_from(History *history, int64_t tick);
void history_forget_unsound(History *history);
void history_free(History *history);
