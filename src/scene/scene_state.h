// What the files of this folder share: a scene's insides.
#pragma once

#include "scene/scene.h"

// Pixels written between two moments have a content id past `after` and up to `last`.
typedef struct {
    uint64_t after, last;
} ContentSpan;

struct Scene {
    int references;
    Context context;
    struct Cache *cache;
    lua_State *L; // NULL until something runs
    Path path, folder;
    const Carryover *resume;
    Random update_random, other_random;
    int64_t next_state_check; // a tick

    int64_t frames; // drawn so far; they may leave what a replay, which does not draw, would not
    bool drew_into_kept;       // then they certainly have
    ContentSpan latest_frame;  // what the latest fx.draw wrote
    struct Rewinder *rewinder; // NULL unless it can be copied
};

void rewinder_destroy(struct Rewinder *rewinder); // takes NULL
