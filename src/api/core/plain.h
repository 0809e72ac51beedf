// Plain data as bytes, which is how it passes from one Lua state to another. The bytes never
// outlast the command that made them. A class from fx.class travels as its name, unless
// PlainObjects are given.
#pragma once

#include "base/buffer.h"

#include <lua.h>

// Fills an empty buffer with the value at `index`. Raises on anything that is not plain, naming its
// path from `name`. Packing unchanged tables again gives the same bytes.
void plain_pack(lua_State *L, int index, const char *name, Buffer *bytes);
void plain_unpack(lua_State *L, const Buffer *bytes); // pushes the value

// Lets objects that are not plain travel beside the bytes.
typedef struct {
    int (*keep)(lua_State *L, int index, void *data); // a handle, or -1 to refuse the object
    void (*push)(lua_State *L, int handle, void *data);
    void *data;
    const char *allowed; // for errors: "plain data, meshes and textures"
} PlainObjects;

// For a table that only gathers several values, and so adds nothing to their depth. `objects` may
// be NULL.
void plain_pack_items(lua_State *L, int index, const char *name, Buffer *bytes,
                      const PlainObjects *objects);
void plain_unpack_with(lua_State *L, const Buffer *bytes, const PlainObjects *objects);
