// What a window keeps in the user's state folder from one run to the next. docs/live.md describes
// the files.
#pragma once

#include "player/player.h"

// The parameters that the user has tuned in one scene.
typedef struct {
    Path scene, file; // `file` is empty if there is nowhere to keep them
    Overrides offer;  // those from before the last quit, until they are taken or turned down
    Buffer known;     // the run's values when last looked at, as a preset
} Tuned;

// Call every so often, and before the player goes. Writes only what the user has changed.
void tuned_follow(Tuned *tuned, const Player *player);
// The offer, less what the scene refuses or has already. Free it.
Overrides tuned_offer(const Tuned *tuned, const Player *player);
void tuned_drop_offer(Tuned *tuned, bool for_good);
void tuned_free(Tuned *tuned);

double remembered_panel_width(void); // points; 0 if there is none
void remember_panel_width(double width);
