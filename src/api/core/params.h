// fx.param and fx.params.
#pragma once

#include "api/data/param_values.h"

#include <lua.h>

void param_push(lua_State *L, const Param *param, double seconds); // its value then
// Pushes the text for the Lua value at `index` and returns it, or raises.
const char *param_push_text(lua_State *L, int index);
void params_open(lua_State *L);
