// fx.state.
#pragma once

#include "base/buffer.h"

#include <lua.h>

// All the states travel as one table by name, so that what they share stays shared. Both may raise.
void state_pack(lua_State *L, Buffer *bytes);
void state_restore(lua_State *L, const Buffer *bytes);
void state_push_all(lua_State *L); // that table
void state_open(lua_State *L);
