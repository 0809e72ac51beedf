// fx.texture.load.
#pragma once

#include <lua.h>

int l_texture_load(lua_State *L);
