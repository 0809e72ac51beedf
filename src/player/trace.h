// Digests of fx.state at a few ticks of a run that went through a save, to hold a replay against.
#pragma once

#include "player/playhead.h"

typedef struct {
    int64_t tick;
    uint64_t digest;
} Mark;

typedef struct {
    Mark *marks; // in order of tick
    size_t count, capacity;
    int64_t saved_at, next; // ticks: of the latest save, and of the next mark
} Trace;

void trace_note_save(Trace *trace, const Playhead *head);
// Marks lie ever further apart after a save, since a digest of a large state is slow.
void trace_follow(Trace *trace, const Playhead *head);
bool trace_has(const Trace *trace, int64_t tick);
bool trace_contradicts(const Trace *trace, const Playhead *replay);
void trace_forget_after(Trace *trace, int64_t tick);
void trace_free(Trace *trace);
