// For this folder: what passes tell the profile.
#pragma once

#include "gfx/profile.h"

// The work that follows is this pass's. `pass` tells passes apart.
void profile_enter(uint64_t pass, const char *name, Texture *target);
void profile_count_draw(void);
void profile_close(void);
