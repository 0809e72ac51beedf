// Lua that the user types, run inside the scene. Both run in the scene's Lua state, and may raise.
#pragma once

#include <lua.h>

// Takes `{ text }`, an expression or statements, and pushes `{ output, failed, changed }`. The last
// says that the text may have changed the run.
void prompt_answer(lua_State *L, int request);
// Pushes the values of an expression, and returns how many. It sees the names that the prompt does.
int prompt_evaluate(lua_State *L, const char *expression);
