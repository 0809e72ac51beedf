// A script's __gc. Lua would run it with hooks off, and in the middle of any binding that
// allocates. So the collector only queues the table, and its __gc runs as an ordinary call at the
// end of the callback, or in collectgarbage or setmetatable. None runs when the state closes.
#include "lua/library/vm_finalizers.h"

#include "lua/object.h"
#include "lua/vm_state.h"
#include "lua/weak.h"

#include <lualib.h>
#include <string.h>

// In the registry.
static const char PROXIES[] = "rainbox.proxies"; // weak: a table to the userdata that dies with it
static const char DUE[] = "rainbox.due";         // the newest proxy whose table is to be finalised
static const char PROXY[] = "rainbox.proxy";     // their metatable

enum { PROXY_TABLE = 1, PROXY_NEXT }; // user values

// Links the proxy into the queue, which takes no memory and so cannot fail.
static int l_proxy_gc(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, DUE);
    lua_setiuservalue(L, 1, PROXY_NEXT);
    lua_setfield(L, LUA_REGISTRYINDEX, DUE);
    vm_of(L)->has_due_finalizers = true;
    return 0;
}

static void finalize(lua_State *L, int proxy) {
    lua_getfield(L, LUA_REGISTRYINDEX, PROXIES);
    lua_getiuservalue(L, proxy, PROXY_TABLE);
    lua_pushvalue(L, -1);
    lua_pushnil(L);
    lua_rawset(L, -4);
    if (luaL_getmetafield(L, -1, "__gc") == LUA_TNIL) return;
    lua_insert(L, -2);
    Vm *vm = vm_of(L);
    vm->finalizing = true;
    lua_pcall(L, 1, 0, 0); // as in stock Lua, its error goes no further
    vm->finalizing = false;
    vm_poll(L);
}

void vm_run_finalizers(lua_State *L) {
    Vm *vm = vm_of(L);
    if (!vm->has_due_finalizers || vm->finalizing) return;
    vm->has_due_finalizers = false;
    luaL_checkstack(L, 8, NULL);
    int top = lua_gettop(L), rest = top + 1, oldest = top + 2;
    lua_getfield(L, LUA_REGISTRYINDEX, DUE);
    lua_pushboolean(L, false);
    lua_setfield(L, LUA_REGISTRYINDEX, DUE);

    // Reversed, the queue is in the collector's order.
    for (lua_pushboolean(L, false); lua_toboolean(L, rest); lua_replace(L, rest)) {
        lua_getiuservalue(L, rest, PROXY_NEXT);
        lua_pushvalue(L, oldest);
        lua_setiuservalue(L, rest, PROXY_NEXT);
        lua_copy(L, rest, oldest);
    }
    for (; lua_toboolean(L, oldest); lua_settop(L, oldest)) {
        finalize(L, oldest);
        lua_getiuservalue(L, oldest, PROXY_NEXT);
        lua_replace(L, oldest);
    }
    lua_settop(L, top);
}

static void attach_proxy(lua_State *L, int table) {
    lua_getfield(L, LUA_REGISTRYINDEX, PROXIES);
    lua_pushvalue(L, table);
    if (lua_rawget(L, -2) != LUA_TNIL) return;
    lua_pushvalue(L, table);
    lua_newuserdatauv(L, 0, 2);
    lua_pushvalue(L, table);
    lua_setiuservalue(L, -2, PROXY_TABLE);
    luaL_setmetatable(L, PROXY);
    lua_rawset(L, -4);
}

static int l_setmetatable(lua_State *L) {
    enum { TABLE = 1, METATABLE, NAME, FINALIZER };
    if (!lua_istable(L, TABLE) || !lua_istable(L, METATABLE)) return vm_call_replaced(L);
    lua_settop(L, METATABLE);
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, NAME);
    if (lua_rawget(L, METATABLE) == LUA_TNIL) return vm_call_replaced(L);
    if (luaL_getmetafield(L, TABLE, "__metatable") != LUA_TNIL)
        return luaL_error(L, "cannot change a protected metatable");

    // Lua looks for __gc only now, so hide it for this moment.
    lua_pushvalue(L, NAME);
    lua_pushnil(L);
    lua_rawset(L, METATABLE);
    lua_pushvalue(L, METATABLE);
    lua_setmetatable(L, TABLE);
    lua_rawset(L, METATABLE);
    attach_proxy(L, TABLE);
    object_weigh_finalised(L, 256); // about a small table's, with its proxy
    vm_run_finalizers(L);
    lua_settop(L, TABLE);
    return 1;
}

static int l_collectgarbage(lua_State *L) {
    // The bindings pace the collector by what GPU objects weigh, which needs its default mode.
    const char *option = luaL_optstring(L, 1, "collect");
    if (strcmp(option, "generational") == 0) {
        lua_pushliteral(L, "incremental");
        return 1;
    }
    int results = vm_call_replaced(L);
    vm_run_finalizers(L);
    return results;
}

void vm_open_finalizers(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"setmetatable", l_setmetatable}, {"collectgarbage", l_collectgarbage}, {NULL, NULL}};
    lua_newtable(L);
    weak_set_mode(L, "k");
    lua_setfield(L, LUA_REGISTRYINDEX, PROXIES);
    lua_pushboolean(L, false);
    lua_setfield(L, LUA_REGISTRYINDEX, DUE);
    luaL_newmetatable(L, PROXY);
    lua_pushcfunction(L, l_proxy_gc);
    lua_setfield(L, -2, "__gc");
    lua_pop(L, 1);
    vm_replace(L, LUA_GNAME, functions);
}
