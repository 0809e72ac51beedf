// fx.pass.
#pragma once

#include "api/core/context.h"
#include "gfx/shader/builtins.h"

// For a target of that size, under identity matrices.
Builtins pass_builtins(const Context *context, int width, int height);

// Clears the screen unless a pass of this frame has.
bool pass_ensure_screen_cleared(Context *context, Error *err);
void pass_open_api(lua_State *L);
