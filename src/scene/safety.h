// Lets a live run get back to the state from before a tick that failed.
#pragma once

#include "scene/playhead.h"

typedef struct {
    Checkpoint *checkpoint; // may be NULL
    int64_t tick;
    Playhead place; // has no scene; where the run was when it left that tick
} Safety;

void safety_set(Safety *safety, Checkpoint *checkpoint, int64_t tick); // takes the checkpoint
// Runs a tick and applies its events. After a failure, the playhead is broken and the checkpoint
// is at its tick.
bool safety_step(Safety *safety, Playhead *head, const Journal *journal, Failure *failure);
// Gives up on the playhead's scene, and moves it back to the checkpoint's tick.
void safety_fall_back(Safety *safety, Playhead *head);
void safety_free(Safety *safety);
