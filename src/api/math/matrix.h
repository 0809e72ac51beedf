// fx.mat4. Elements are floats, column by column, as in GLSL.
#pragma once

#include <lua.h>
#include <stdbool.h>

// Reads an fx.mat4, or a table of 16 numbers. Runs no metamethod and never raises.
bool matrix_read(lua_State *L, int index, float out[16]);
void matrix_push(lua_State *L, const float values[16]);
void matrix_open(lua_State *L);
