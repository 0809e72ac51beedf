// The global `fx` table.
#pragma once

#include <lauxlib.h>
#include <stdbool.h>

void fx_open(lua_State *L);
// Sets a field of `fx` to the value on top, for a folder that src/api does not know.
void fx_set_field(lua_State *L, const char *name);
// Removes all that builds or draws, so that a script needs no OpenGL and fails when it first would.
void fx_remove_graphics(lua_State *L);
// Pushes fx.update or fx.draw and returns true, or pushes nothing if it is not set.
bool fx_push_callback(lua_State *L, const char *name);
// Warns of a global `draw` or `update` in a scene that has set neither callback.
void fx_warn_of_global_callbacks(lua_State *L);
