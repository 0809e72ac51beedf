#include "api/core/guard.h"

#include <stdbool.h>

static char pairs_key; // in the registry

int guard_return_pairs(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &pairs_key);
    lua_insert(L, -2);
    lua_call(L, 1, 3);
    return 3;
}

void guard_push_metatable(lua_State *L, const luaL_Reg *metamethods) {
    lua_newtable(L);
    luaL_setfuncs(L, metamethods, 0);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
}

void guard_table(lua_State *L, const luaL_Reg *metamethods) {
    guard_push_metatable(L, metamethods);
    lua_setmetatable(L, -2);
}

void guard_open(lua_State *L) {
    lua_getglobal(L, "pairs");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &pairs_key);
}
