// fx.shader.
#pragma once

#include "gfx/shader/shader.h"
#include "lua/object.h"

extern const ObjectType SHADER_TYPE; // its body is a Shader *

Shader *shader_test(lua_State *L, int index); // NULL for anything else
Shader *shader_check(lua_State *L, int arg);
void shader_open(lua_State *L);
