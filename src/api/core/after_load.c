#include "api/core/after_load.h"

#include "api/core/context.h"

#include <lauxlib.h>

static char waiting_key; // in the registry: the functions, in order

// Pushes the function at index 1, wrapped in a call from the user's present line. So an error in
// it names that line, though nothing else of theirs is running by then.
static void push_called_from_here(lua_State *L) {
    Caller caller = context_caller(L);
    luaL_Buffer code;
    luaL_buffinit(L, &code);
    for (int line = 1; line < caller.line; line++) luaL_addchar(&code, '\n');
    luaL_addstring(&code, "local run = ... return function() run() end");
    luaL_pushresult(&code);
    const char *name = caller.file ? lua_pushfstring(L, "@%s", caller.file) : "=?";
    int text = caller.file ? -2 : -1;
    if (luaL_loadbufferx(L, lua_tostring(L, text), lua_rawlen(L, text), name, "t") != LUA_OK)
        lua_error(L);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
}

static int l_after_load(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    bool loading = context_of(L)->phase == PHASE_LOAD;
    if (loading) {
        push_called_from_here(L);
        lua_rawgetp(L, LUA_REGISTRYINDEX, &waiting_key);
        lua_insert(L, -2);
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    }
    lua_pushboolean(L, loading);
    return 1;
}

static void forget_all(lua_State *L) {
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &waiting_key);
}

void after_load_run(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &waiting_key);
    for (lua_Integer i = 1; lua_rawgeti(L, -1, i) != LUA_TNIL; i++) lua_call(L, 0, 0);
    lua_pop(L, 2);
    forget_all(L);
}

void after_load_open(lua_State *L) {
    forget_all(L);
    lua_pushcfunction(L, l_after_load);
    lua_setfield(L, -2, "after_load");
}
