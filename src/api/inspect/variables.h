// For this folder: fetches a shader's values from the GPU, a few numbers at a time, as Lua values.
#pragma once

#include "gfx/inspect/inspector.h"

#include <lua.h>

// The inspector must have a PROBE_VALUE loaded for the subject.
typedef struct {
    lua_State *L;
    Inspector *inspector;
    const Subject *subject;
    int ask[ASK_COUNT];
} Fetch;

// Pushes one leaf's value, and then its type's name; or two nils if the stop was not reached.
void variables_push_leaf(Fetch *fetch, int leaf);
// Pushes a list of { name, type, value }, innermost first. With `only`, it holds that one at most.
void variables_push(Fetch *fetch, const StageOutline *outline, const Stop *stop, const char *only);
