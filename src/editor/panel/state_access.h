// Reading and changing one table of fx.state where it lies, so that the cost does not depend on the
// size of the rest. Both run in the scene's Lua state, push an answer, and may raise.
// scripts/tools/panel/host.lua describes the requests and answers.
#pragma once

#include <lua.h>

void state_access_list(lua_State *L, int request);
void state_access_edit(lua_State *L, int request);
