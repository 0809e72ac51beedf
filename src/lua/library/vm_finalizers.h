// A script's __gc.
#pragma once

#include <lua.h>

void vm_open_finalizers(lua_State *L);
void vm_run_finalizers(lua_State *L);
