#include "api/core/state.h"

#include "api/core/class.h"
#include "api/core/context.h"
#include "api/core/plain.h"
#include "lua/drain.h"
#include "lua/key_order.h"
#include "lua/object.h"

// Registry keys: the tables by name, and "file:line: " for where each was asked for.
static char states_key, origins_key;

// Arguments: a table and its state's name. Raises if it is not plain.
static int check_plain(lua_State *L) {
    const char *name = lua_tostring(L, 2);
    const char *path = name[0] ? lua_pushfstring(L, "fx.state(\"%s\")", name) : "fx.state";
    Buffer *scratch = object_new_buffer(L);
    plain_pack(L, 1, path, scratch);
    buffer_free(scratch);
    return 0;
}

// As check_plain, on the two values on top, with `where` before any message.
static void check_plain_at(lua_State *L, const char *where) {
    lua_pushcfunction(L, check_plain);
    lua_insert(L, -3);
    if (lua_pcall(L, 2, 0, 0) == LUA_OK) return;
    if (lua_type(L, -1) == LUA_TSTRING) lua_pushfstring(L, "%s%s", where, lua_tostring(L, -1));
    lua_error(L);
}

static void fill_missing(lua_State *L, int state, int defaults) {
    drain_forget(L, state);
    for (lua_pushnil(L); lua_next(L, defaults); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING) continue;
        lua_pushvalue(L, -2);
        if (lua_rawget(L, state) == LUA_TNIL) {
            lua_pushvalue(L, -3);
            lua_pushvalue(L, -3);
            lua_rawset(L, state);
        }
        lua_pop(L, 1);
    }
}

static int l_state(lua_State *L) {
    enum { NAME = 1, DEFAULTS, ALL, STATE };
    if (lua_type(L, NAME) != LUA_TSTRING) {
        if (!lua_isnoneornil(L, 1)) luaL_checktype(L, 1, LUA_TTABLE);
        if (lua_gettop(L) > 1)
            return luaL_error(L, "fx.state: the name comes first, and is a string");
        lua_pushliteral(L, "");
        lua_insert(L, NAME);
    }
    lua_settop(L, DEFAULTS);
    if (lua_isnil(L, DEFAULTS)) {
        lua_newtable(L);
        lua_replace(L, DEFAULTS);
    }
    luaL_checktype(L, DEFAULTS, LUA_TTABLE);
    context_reading(L, READS_ANYTHING);
    Caller caller = context_caller(L);
    const char *where = lua_pushfstring(L, caller.file ? "%s:%d: " : "", caller.file, caller.line);
    lua_pushvalue(L, DEFAULTS);
    lua_pushvalue(L, NAME);
    check_plain_at(L, where);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &origins_key);
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);

    lua_settop(L, DEFAULTS);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &states_key);
    lua_pushvalue(L, NAME);
    if (lua_rawget(L, ALL) == LUA_TTABLE) {
        fill_missing(L, STATE, DEFAULTS);
        return 1;
    }
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, DEFAULTS);
    lua_rawset(L, ALL);
    lua_pushvalue(L, DEFAULTS);
    return 1;
}

static int pack_all(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &states_key);
    plain_pack_items(L, 2, "fx.state", lua_touserdata(L, 1), NULL);
    return 0;
}

void state_pack(lua_State *L, Buffer *bytes) {
    lua_pushcfunction(L, pack_all);
    lua_pushlightuserdata(L, bytes);
    if (lua_pcall(L, 1, 0, 0) == LUA_OK) return;
    // Packing each alone finds the one at fault, and with it the line to blame.
    int message = lua_gettop(L), origins = message + 1, states = message + 2, names = message + 3;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &origins_key);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &states_key);
    key_order_push_sorted(L, origins);
    for (lua_Integer i = 1; lua_rawgeti(L, names, i) != LUA_TNIL; i++) {
        lua_pushvalue(L, names + 1);
        lua_rawget(L, origins);
        lua_pushvalue(L, names + 1);
        lua_rawget(L, states);
        lua_pushvalue(L, names + 1);
        check_plain_at(L, lua_tostring(L, names + 2));
        lua_settop(L, names);
    }
    lua_settop(L, message);
    lua_error(L);
}

void state_restore(lua_State *L, const Buffer *bytes) {
    plain_unpack(L, bytes);
    class_set_root(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &states_key);
}

void state_push_all(lua_State *L) { lua_rawgetp(L, LUA_REGISTRYINDEX, &states_key); }

void state_open(lua_State *L) {
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &states_key);
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &origins_key);
    lua_pushcfunction(L, l_state);
    lua_setfield(L, -2, "state");
}
