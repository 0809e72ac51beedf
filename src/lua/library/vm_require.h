// `require`.
#pragma once

#include <lua.h>

void vm_open_require(lua_State *L);
