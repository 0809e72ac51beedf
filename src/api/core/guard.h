// Tables whose fields are worked out, or checked, by metamethods that scripts cannot reach.
#pragma once

#include <lauxlib.h>

void guard_push_metatable(lua_State *L, const luaL_Reg *metamethods);
void guard_table(lua_State *L, const luaL_Reg *metamethods); // the one on top
// Ends a __pairs function, with the table on top as what is visited.
int guard_return_pairs(lua_State *L);
void guard_open(lua_State *L); // before a script can replace `pairs`
