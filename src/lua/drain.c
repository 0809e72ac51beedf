#include "lua/drain.h"

#include "lua/key_order.h"
#include "lua/vm_state.h"
#include "lua/weak.h"

#include <lualib.h>

// Sorting costs as much as a few looks at every key.
enum { FEWEST_KEYS = 32, LOOKS_BEFORE_SORTING = 12 };

// The latest large table that was asked. Its address is only compared.
typedef struct {
    const void *table;
    int looks;
} Streak;

typedef struct {
    lua_Integer position, count; // in the sorted keys, its user value
} Cursor;

static char streak_key; // in the registry
static char cursor_key; // in a hidden metatable

void drain_forget(lua_State *L, int index) {
    if (!lua_getmetatable(L, index)) return;
    bool hidden = lua_rawgetp(L, -1, &cursor_key) != LUA_TNIL;
    lua_pop(L, 2);
    if (!hidden) return;
    index = lua_absindex(L, index);
    lua_pushnil(L);
    lua_setmetatable(L, index);
}

static int l_add_key(lua_State *L) {
    if (lua_isnil(L, 2)) return luaL_error(L, "table index is nil");
    if (!lua_rawequal(L, 2, 2)) return luaL_error(L, "table index is NaN");
    drain_forget(L, 1);
    lua_rawset(L, 1);
    return 0;
}

static void hide_sorted_keys(lua_State *L, int table) {
    lua_createtable(L, 0, 2);
    lua_pushcfunction(L, l_add_key);
    lua_setfield(L, -2, "__newindex");
    Cursor *cursor = lua_newuserdatauv(L, sizeof *cursor, 1);
    *cursor = (Cursor){1, key_order_push_sorted(L, table)};
    weak_set_mode(L, "v"); // a key that was removed may be collected
    lua_setiuservalue(L, -2, 1);
    lua_rawsetp(L, -2, &cursor_key);
    lua_setmetatable(L, table);
}

// The cursor is on top.
static void push_first_remaining(lua_State *L, int table) {
    Cursor *cursor = lua_touserdata(L, -1);
    lua_getiuservalue(L, -1, 1);
    for (; cursor->position <= cursor->count; cursor->position++) {
        lua_rawgeti(L, -1, cursor->position);
        bool remains = lua_rawget(L, table) != LUA_TNIL;
        lua_pop(L, 1);
        if (remains) break;
    }
    lua_rawgeti(L, -1, cursor->position);
}

void drain_push_first_key(lua_State *L, int table) {
    bool has_metatable = lua_getmetatable(L, table);
    if (has_metatable && lua_rawgetp(L, -1, &cursor_key) != LUA_TNIL) {
        push_first_remaining(L, table);
        return;
    }
    // With --trust, the debug library would show the metatable.
    if (key_order_push_after(L, table, 0) < FEWEST_KEYS || has_metatable || sandbox_of(L)->trust)
        return;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &streak_key);
    Streak *streak = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (streak->table != lua_topointer(L, table)) *streak = (Streak){lua_topointer(L, table), 0};
    if (++streak->looks < LOOKS_BEFORE_SORTING) return;
    streak->looks = 0;
    hide_sorted_keys(L, table);
}

static int l_forget_first(lua_State *L) {
    if (lua_istable(L, 1)) drain_forget(L, 1);
    return vm_call_replaced(L);
}

void drain_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"getmetatable", l_forget_first}, {"rawset", l_forget_first}, {NULL, NULL}};
    *(Streak *)lua_newuserdatauv(L, sizeof(Streak), 0) = (Streak){0};
    lua_rawsetp(L, LUA_REGISTRYINDEX, &streak_key);
    vm_replace(L, LUA_GNAME, functions);
}
