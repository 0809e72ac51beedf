// Weak tables, for what C remembers about a script's objects.
#pragma once

#include <lua.h>

// Of the table on top: "k" for its keys, or "v" for its values.
static inline void weak_set_mode(lua_State *L, const char *mode) {
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}
