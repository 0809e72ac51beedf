// fx.mesh.load and fx.model.
#pragma once

#include <lua.h>

// Adds them to the `fx` table on top of the stack, which already has `mesh`.
void model_open(lua_State *L);
