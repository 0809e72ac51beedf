// What the commands that play one scene share.
#pragma once

#include "app/commands.h"

// A player for the first operand, with the settings, --preset, --set and --replay applied, but not
// started. Needs no GL yet. On failure, prints why, sets `status` and returns NULL.
Player *launch_player(const Arguments *arguments, int *status);
// Reads --preset and --replay again. A failure is as above, and leaves the player as it was.
bool launch_again(Player *player, const Arguments *arguments, int *status);

// Writes the player's run as a recording.
bool launch_save_recording(const Player *player, const char *path, Error *err);
