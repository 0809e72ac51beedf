// fx.vec2, fx.vec3 and fx.vec4. Components are doubles, like Lua's own numbers.
#pragma once

#include <lua.h>

// Reads a vector, or a table of 2 to 4 numbers. Returns its size, or 0 for anything else. Runs no
// metamethod and never raises.
int vector_read(lua_State *L, int index, double out[4]);
void vector_check(lua_State *L, int arg, int size, double *out);
void vector_push(lua_State *L, const double *values, int size);

// As with every *_open here: adds its fields to the table on top of the stack.
void vector_open(lua_State *L);
