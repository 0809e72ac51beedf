// What the passes of a frame drew and how long the GPU took over them.
#pragma once

#include "gfx/texture.h"

typedef struct {
    char name[48];   // the pass's, or "pass N"; passes of one name are added up
    Texture *target; // the latest with colour; lasts until the next profile_begin
    int draw_calls;
    double gpu_ms; // from the latest frame that the GPU has finished; 0 if not timed
} PassProfile;

typedef struct {
    PassProfile *passes;
    size_t count;
    int draw_calls;
} Profile;

// Passes are recorded between these two only. Timing costs a little.
void profile_begin(bool timed);
const Profile *profile_end(void); // lasts until the next profile_begin

// For this folder. After the first, the work that follows is this pass's; `pass` tells them apart.
void profile_enter(uint64_t pass, const char *name, Texture *target);
void profile_count_draw(void);
void profile_close(void);
