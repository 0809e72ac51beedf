// fx.Rig: a loaded model's nodes and clips.
#pragma once

#include "api/model/model_cache.h"

#include <lua.h>

// Sets `rig` and `clips` in the table on top.
void rig_set_fields(lua_State *L, CachedModel *cached);
// Sets `shape` in the table on top, if the part can move.
void rig_set_shape(lua_State *L, const CachedModel *cached, const ModelPart *part);
void rig_push(lua_State *L, CachedModel *cached); // takes a hold of its own
CachedModel *rig_test(lua_State *L, int index);   // NULL for anything else

// Reads a name, or an index from 1, among `count` items that each start with their name. Returns
// the index from 0, or raises "<function>: ... <what> ...".
typedef struct {
    const char *what;
    const void *items;
    size_t count, item_size;
} NamedList;
size_t rig_check_choice(lua_State *L, int arg, const char *function, NamedList list);
