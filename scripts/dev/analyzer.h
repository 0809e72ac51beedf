// Included ahead of each file that clang-tidy checks. Lua declares these as returning, so the
// analyzer would follow paths past a raise.
#pragma once

#include <lauxlib.h>

#define RAISES __attribute__((analyzer_noreturn))
RAISES int lua_error(lua_State *L);
RAISES int luaL_error(lua_State *L, const char *fmt, ...);
RAISES int luaL_argerror(lua_State *L, int arg, const char *extramsg);
RAISES int luaL_typeerror(lua_State *L, int arg, const char *tname);
#undef RAISES
