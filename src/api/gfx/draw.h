// fx.Pass and its draws.
#pragma once

#include <lua.h>
#include <stdint.h>

// A script holds only this, so that a pass costs the collector next to nothing.
typedef struct {
    uint64_t callback;
    size_t index;
} PassHandle;

PassHandle *draw_push_handle(lua_State *L);
