// Looks for state that a scene keeps outside fx.state and its kept textures.
#pragma once

#include "player/playhead.h"

// Runs the next tick and frame twice: as the scene is, and with only what a save would carry over.
// Returns whether they differ, and then says what differs and how to mend it. The playhead is left
// as it was, or else broken.
bool audit_finds_hidden_state(Playhead *head, Error *finding);
