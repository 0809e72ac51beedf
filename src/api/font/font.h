// fx.font: text as quads for a shader to fill, and as paths.
#pragma once

#include <lua.h>

void font_open(lua_State *L);
