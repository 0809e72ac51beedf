// math.random.
#pragma once

#include <lua.h>

void vm_open_random(lua_State *L);
