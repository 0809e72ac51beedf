// The module fx.internal.rigid, which fx.physics is built on.
#pragma once

#include <lua.h>

void rigid_open(lua_State *L); // adds nothing to `fx`
