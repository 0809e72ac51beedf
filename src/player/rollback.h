// Lets a live run get back to the state from before a tick that failed.
#pragma once

#include "player/playhead.h"

typedef struct {
    Carryover *carryover; // may be NULL
    int64_t tick;
    Playhead place; // has no scene; where the run was when it left that tick
} Rollback;

void rollback_set(Rollback *rollback, Carryover *carryover, int64_t tick); // takes the carryover
// Runs a tick and applies its events. After a failure, the playhead is broken and the carryover
// is at its tick.
bool rollback_step(Rollback *rollback, Playhead *head, const Journal *journal, Failure *failure);
// Gives up on the playhead's scene, and moves it back to the carryover's tick.
void rollback_fall_back(Rollback *rollback, Playhead *head);
void rollback_free(Rollback *rollback);
