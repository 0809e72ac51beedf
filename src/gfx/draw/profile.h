// What the passes of a frame drew, where to, and how long the GPU took over them.
#pragma once

#include "gfx/texture/target.h"

typedef enum { STAGE_DRAW, STAGE_UPDATE, STAGE_LOAD } PassStage;

// Where a pass stands among the others: in which callback, and as which of its passes, from 1.
typedef struct {
    PassStage stage;
    int number;
} PassPlace;

enum { PROFILE_PASSES = 128, PROFILE_TARGETS = MAX_COLOR_TARGETS + 1 };

typedef struct {
    char name[48];   // or "pass N", "update pass N" or "load pass N"; passes of one name add up
    PassPlace place; // of the first
    // Those of the latest with colour, and then its depth texture unless that is a colour's own.
    // They last until the next profile_begin.
    Texture *targets[PROFILE_TARGETS];
    int target_count;
    int layer, mip;
    float projection[16]; // of the camera that drew them
    int draw_calls;
    double gpu_ms; // from the latest frame that the GPU has finished; 0 if not timed
} PassProfile;

typedef struct {
    PassProfile *passes;
    size_t count;
    int draw_calls;
    int64_t triangles;
} Profile;

// Passes are recorded between these two only. Timing costs a little.
void profile_begin(bool timed);
const Profile *profile_end(void); // lasts until the next profile_begin
void profile_forget(void);        // ends that one's life sooner

// While this is on, a target that is about to be drawn over is copied first, so that each pass's
// targets stay as it left them.
void profile_keep_targets(bool on);
bool profile_keeps_targets(void);
void profile_before_write(const Texture *texture); // other than by a pass
void profile_note_swap(Texture *a, Texture *b);    // a pass's target follows its pixels

Texture *profile_depth(const PassProfile *pass); // NULL if it has none
void profile_retain_targets(const PassProfile *pass);
void profile_release_targets(const PassProfile *pass);

// For this folder. After the first, the work that follows is this pass's; `pass` tells them apart.
void profile_enter(uint64_t pass, const char *name, PassPlace place, const Target *target,
                   const float projection[16]);
void profile_count_draw(int64_t triangles);
void profile_close(void);
