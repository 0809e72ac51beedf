// Plays a scene that has just started, and writes its frames.
#pragma once

#include "app/commands.h"
#include "app/export/destination.h"

// Reports what goes wrong, and returns the exit status.
int export_frames(Player *player, const Arguments *arguments, const Destination *destination,
                  int64_t frames);
