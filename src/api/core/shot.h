// fx.shot.
#pragma once

#include <lua.h>

void shot_open(lua_State *L);
