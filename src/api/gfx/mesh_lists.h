// Meshes to and from flat Lua lists.
#pragma once

#include "gfx/draw/mesh.h"

#include <lua.h>

void mesh_lists_read(lua_State *L, int arg, MeshData *data); // fx.mesh.new's options, or raises
void mesh_lists_push(lua_State *L, const MeshData *data);
