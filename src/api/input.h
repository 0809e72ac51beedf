// fx.input.
#pragma once

#include <lua.h>

int input_check_key(lua_State *L, int arg);
void input_open(lua_State *L);
