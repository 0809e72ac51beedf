// For this folder: the arguments that a logged frame's methods share.
#pragma once

#include "gfx/inspect/inspector.h"

#include <lua.h>

// Each raises on a number that is out of range. Lua counts draws and stops from 1.
int subject_integer(lua_State *L, int table, const char *key, int fallback, int least, int most);
int subject_check_draw(lua_State *L, int arg, const Inspector *inspector);
Pixel subject_check_pixel(lua_State *L, int table, const Inspector *inspector, int draw);
Subject subject_check(lua_State *L, int table, const Inspector *inspector);

_Noreturn void subject_raise(lua_State *L, const Error *err); // as it is, with no position
static inline void subject_require(lua_State *L, bool ok, const Error *err) {
    if (!ok) subject_raise(L, err);
}
