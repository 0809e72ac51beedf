// A scene at one tick of a journal, with all that the journal has told it so far. The player keeps
// one on show, and builds others beside it.
#pragma once

#include "player/journal.h"
#include "scene/scene.h"

typedef struct {
    Scene *scene; // NULL if the playhead is empty
    const char *path;
    struct Cache *cache;
    Settings settings;
    Overrides overrides;
    Input input;
    Orbit orbit;
    int64_t tick;
    bool broken; // a tick stopped half way, so the scene is good for nothing but its files
    bool exact;  // it is what a replay of the current files gives, and can give checkpoints
    bool quiet;  // as in SceneDesc
} Playhead;

// After a failure of either, `to` is broken but must still be freed.
// Loads at tick 0. Only the path, cache, access, `exact` and `quiet` of `model` count.
bool playhead_start(Playhead *to, const Playhead *model, const Journal *journal, Failure *failure);
// Loads the current files at the place of `from`, whose scene gave the carryover.
bool playhead_resume(Playhead *to, const Playhead *from, const Carryover *carryover, bool quiet,
                     Failure *failure);

void playhead_set_quiet(Playhead *head, bool quiet);
// Whether the scene has neither fx.update nor fx.draw.
bool playhead_is_idle(const Playhead *head);

// Runs the next update. Follow it with playhead_catch_up, which applies the new tick's events.
bool playhead_tick(Playhead *head, Failure *failure);
bool playhead_catch_up(Playhead *head, const Journal *journal, Failure *failure);
bool playhead_step(Playhead *head, const Journal *journal, Failure *failure); // both
// Only a change of size can fail. A parameter that the scene does not accept is kept for later.
bool playhead_apply(Playhead *head, const Event *event, Failure *failure);

void playhead_free(Playhead *head);
