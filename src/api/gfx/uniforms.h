// fx.uniforms.
#pragma once

#include "gfx/shader/uniforms.h"
#include "lua/object.h"

Uniforms *uniforms_test(lua_State *L, int index); // NULL for anything else

// Reads one object, a table of values, or a list of these, or raises. The value at `index` may be
// replaced by one that holds the objects made from tables.
void uniforms_check_list(lua_State *L, int index, const char *function, UniformList *list);
void uniforms_open(lua_State *L);
