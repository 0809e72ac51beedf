// fx.quat. Components are x, y, z, w.
#pragma once

#include <lua.h>
#include <stdbool.h>

bool quat_read(lua_State *L, int index, double out[4]); // an fx.quat only; never raises
void quat_push(lua_State *L, const double values[4]);
// Reads a quaternion, or an axis and radians, from `arg` on, and makes its length 1.
void quat_check_rotation(lua_State *L, int arg, double out[4]);
void quat_open(lua_State *L);
