// Logs a frame's draws for the inspector.
#pragma once

#include "gfx/inspect/draw_log.h"
#include "player/player.h"

// Draws the frame at `time` aside, and puts back any kept texture that this changed, so the run and
// its picture stay as they are. With `step`, the next tick runs first, and is in the log too.
DrawLog *frame_log_take(Player *player, double time, bool step, Failure *failure);
