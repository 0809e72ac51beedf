// Loading a Lua file.
#pragma once

#include <lua.h>

// Pushes a file's chunk, named "@path", or raises. The path comes from disk_view_find.
void vm_load_file(lua_State *L, const char *path);
