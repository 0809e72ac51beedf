#pragma once

#include <lua.h>

void noise_open(lua_State *L);
