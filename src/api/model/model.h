// fx.mesh.load and fx.mesh.load_parts.
#pragma once

#include <lua.h>

// Adds them to the `fx` table on top of the stack, which already has `mesh`.
void model_open(lua_State *L);
