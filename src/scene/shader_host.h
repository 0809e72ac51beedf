// Runs a lone fragment shader or a Shadertoy export as a scene, through scripts/tools/shadertoy.
#pragma once

#include <lua.h>

// Stands in for running a Lua scene's file. Raises on failure.
void shader_host_load(lua_State *L, const char *path);
void shader_host_forget_warnings(void); // each is printed only once, until this
