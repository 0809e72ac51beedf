// scene:inspect.
#pragma once

#include "player/player.h"

// Takes the options at index 2 and pushes the answer. `time` is the frame's, and moves with a step.
// Returns false if the scene fails; raises on a bad question.
bool test_inspect(lua_State *L, Player *player, double *time, Failure *failure);
