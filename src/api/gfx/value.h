// Uniforms' values, to and from Lua.
#pragma once

#include "gfx/shader/uniforms.h"

#include <lua.h>

// Copies the Lua value at `index`; nil gives VALUE_NONE. Never raises, and leaves nothing to free
// on failure.
bool value_read(lua_State *L, int index, Value *value, Error *err);
void value_push(lua_State *L, const Value *value);
