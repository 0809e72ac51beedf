// A logged frame for our own tools in Lua, as scripts/tools/inspect/frame.lua describes it. Scenes
// never see one.
#pragma once

#include "gfx/inspect/inspector.h"

#include <lua.h>

// Pushes a frame without an inspector. Store one in the slot before a script can see it.
Inspector **inspection_push(lua_State *L);
