#include "editor/panel/state_access.h"

#include "api/core/plain.h"
#include "api/core/state.h"
#include "api/math/vector.h"
#include "editor/panel/prompt.h"
#include "lua/drain.h"
#include "lua/fields.h"
#include "lua/key_order.h"
#include "lua/library/vm_strings.h"
#include "lua/object.h"

enum { MAX_COUNTED = 1000, MAX_TEXT = 400 };

// A key that is itself an object travels as `{ n }`, its place among the table's keys. Replaces the
// one on top with the real key.
static void resolve_key(lua_State *L, int table) {
    if (!lua_istable(L, -1)) return;
    lua_rawgeti(L, -1, 1);
    key_order_push_sorted(L, table);
    lua_rawgeti(L, -1, lua_tointeger(L, -2));
    lua_replace(L, -4);
    lua_pop(L, 2);
}

// Pushes the table at the request's path, and returns its index.
static int push_table(lua_State *L, int request) {
    lua_getfield(L, request, "path");
    int path = lua_gettop(L), table = path + 1;
    state_push_all(L);
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, path); i++) {
        lua_rawgeti(L, path, i);
        resolve_key(L, table);
        if (lua_rawget(L, table) != LUA_TTABLE) luaL_error(L, "that table has gone");
        lua_replace(L, table);
    }
    return table;
}

static bool is_object(lua_State *L, int index) {
    int type = lua_type(L, index);
    return type != LUA_TBOOLEAN && type != LUA_TNUMBER && type != LUA_TSTRING;
}

static void put_size(lua_State *L, int table) {
    lua_Integer count = 0, length = (lua_Integer)lua_rawlen(L, table);
    int top = lua_gettop(L);
    for (lua_pushnil(L); length <= MAX_COUNTED && count <= MAX_COUNTED && lua_next(L, table);
         count++)
        lua_pop(L, 1);
    lua_settop(L, top);
    field_set_integer(L, "size",
                      length > count        ? length
                      : count > MAX_COUNTED ? MAX_COUNTED
                                            : count);
    field_set_boolean(L, "or_more", count > MAX_COUNTED);
}

// Describes the value in the entry on top.
static void put_value(lua_State *L, int value) {
    field_set_string(L, "type", luaL_typename(L, value));
    size_t size;
    if (lua_istable(L, value)) {
        put_size(L, value);
        return;
    }
    if (is_object(L, value)) {
        vm_push_text(L, value, NULL);
    } else if (lua_type(L, value) == LUA_TSTRING && lua_rawlen(L, value) > MAX_TEXT) {
        field_set_boolean(L, "cut", true);
        lua_pushlstring(L, lua_tolstring(L, value, &size), MAX_TEXT);
    } else {
        lua_pushvalue(L, value);
    }
    lua_setfield(L, -2, "value");
}

void state_access_list(lua_State *L, int request) {
    int table = push_table(L, request), keys = table + 1, answer = table + 2;
    lua_getfield(L, request, "limit");
    lua_Integer limit = lua_tointeger(L, -1), shown = 0;
    lua_pop(L, 1);
    bool given = lua_getfield(L, request, "keys") == LUA_TTABLE;
    if (!given) lua_pop(L, 1);
    lua_Integer count = given ? (lua_Integer)lua_rawlen(L, keys) : key_order_push_sorted(L, table);
    lua_newtable(L);
    if (!given) field_set_integer(L, "count", count);
    for (lua_Integer i = 1; i <= count && i <= limit; i++, lua_settop(L, answer)) {
        int key = answer + 1, value = answer + 2;
        lua_rawgeti(L, keys, i);
        if (given) resolve_key(L, table);
        lua_pushvalue(L, key);
        if (lua_rawget(L, table) == LUA_TNIL) continue;
        lua_newtable(L);
        put_value(L, value);
        if (is_object(L, key)) {
            lua_newtable(L);
            lua_pushinteger(L, i);
            lua_rawseti(L, -2, 1);
        } else {
            lua_pushvalue(L, key);
        }
        lua_setfield(L, -2, "key");
        lua_rawseti(L, answer, ++shown);
    }
}

// "1, 2, 3" will do for a vector, and "3" for a float.
static void match_type(lua_State *L, int old, int count) {
    double numbers[4];
    int size = lua_isuserdata(L, old) ? vector_read(L, old, numbers) : 0;
    if (size && (count != 1 || lua_type(L, -1) == LUA_TNUMBER)) {
        for (int i = 0; i < size; i++) {
            if (count != size || lua_type(L, old + 1 + i) != LUA_TNUMBER)
                luaL_error(L, "expected %d numbers", size);
            numbers[i] = lua_tonumber(L, old + 1 + i);
        }
        vector_push(L, numbers, count);
    } else if (count != 1) {
        luaL_error(L, "expected one value, got %d", count);
    } else if (lua_type(L, old) == LUA_TNUMBER && !lua_isinteger(L, old) && lua_isinteger(L, -1)) {
        lua_pushnumber(L, lua_tonumber(L, -1));
    }
}

void state_access_edit(lua_State *L, int request) {
    lua_getfield(L, request, "text");
    const char *text = luaL_checkstring(L, -1);
    int table = push_table(L, request), key = table + 1, old = table + 2;
    lua_getfield(L, request, "key");
    resolve_key(L, table);
    lua_pushvalue(L, key);
    if (lua_rawget(L, table) == LUA_TNIL) luaL_error(L, "that value has gone");
    match_type(L, old, prompt_evaluate(L, text));
    lua_replace(L, old);
    lua_settop(L, old);
    Buffer *unused = object_new_buffer(L);
    plain_pack(L, old, "the value", unused);
    buffer_free(unused);
    lua_settop(L, old);
    drain_forget(L, table);
    lua_rawset(L, table);
    lua_newtable(L);
    field_set_boolean(L, "changed", true);
}
