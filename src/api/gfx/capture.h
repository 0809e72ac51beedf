// fx.capture.
#pragma once

#include <lua.h>

int l_capture(lua_State *L);
