// The coroutine library.
#pragma once

#include <lua.h>

void vm_open_coroutines(lua_State *L);
