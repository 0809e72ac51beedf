// The string functions that take a pattern.
#pragma once

#include <lua.h>

void vm_open_patterns(lua_State *L);
