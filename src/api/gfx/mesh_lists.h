// Meshes to and from flat Lua lists.
#pragma once

#include <lua.h>

int l_mesh_new(lua_State *L);
int l_mesh_data(lua_State *L);
