// `pairs`, `next` and the table library.
#pragma once

#include <lua.h>

void vm_open_tables(lua_State *L);
