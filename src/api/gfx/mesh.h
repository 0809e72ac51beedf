// fx.mesh and fx.Mesh.
#pragma once

#include "gfx/draw/mesh.h"
#include "lua/object.h"

extern const ObjectType MESH_TYPE; // its body is a Mesh *

void mesh_push(lua_State *L, Mesh *mesh); // takes a reference of its own
Mesh *mesh_test(lua_State *L, int index); // NULL for anything else
Mesh *mesh_check(lua_State *L, int arg);
void mesh_open(lua_State *L);

// For the files that make meshes: pushes an object that owns a MeshData, and turns that into an
// fx.Mesh on top of the stack.
MeshData *mesh_push_data(lua_State *L);
int mesh_finish(lua_State *L, MeshData *data, const char *function);
