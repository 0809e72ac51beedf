// fx.input.
#pragma once

#include <lua.h>

void input_open(lua_State *L);
