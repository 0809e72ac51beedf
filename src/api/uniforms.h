// fx.uniforms.
#pragma once

#include "api/object.h"
#include "gfx/uniforms.h"

Uniforms *uniforms_test(lua_State *L, int index); // NULL for anything else

// Reads one object, a list of them, or a table of values, or raises. The last is replaced on the
// stack by an object made from it.
void uniforms_check_list(lua_State *L, int index, const char *function, UniformList *list);
void uniforms_open(lua_State *L);
