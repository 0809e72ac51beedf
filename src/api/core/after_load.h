// fx.after_load.
#pragma once

#include <lua.h>

void after_load_open(lua_State *L);
void after_load_run(lua_State *L); // once the scene's file has returned; may raise
