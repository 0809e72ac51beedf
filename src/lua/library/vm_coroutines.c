// Hooks belong to one coroutine, so the watchdog must always know which one is running.
#include "lua/library/vm_coroutines.h"

#include "lua/vm_errors.h"
#include "lua/vm_state.h"

#include <lualib.h>

// Lua 5.4.4 starts counting C calls afresh in a coroutine that it closes.
enum { MAX_CLOSING_DEPTH = 4 };

static lua_State *check_thread(lua_State *L, int index) {
    luaL_argexpected(L, lua_isthread(L, index), 1, "coroutine");
    return lua_tothread(L, index);
}

// Passes the top `count` values, and leaves the results or the error in their place.
static int resume(lua_State *L, lua_State *thread, int count, int *results) {
    if (!lua_checkstack(thread, count)) return luaL_error(L, "too many arguments to resume");
    lua_xmove(L, thread, count);
    bool was_alive = lua_status(thread) <= LUA_YIELD;
    vm_switch(thread);
    int status = lua_resume(thread, L, count, results);
    vm_switch(L);
    bool failed = status != LUA_OK && status != LUA_YIELD;
    if (failed) *results = 1;
    if (!lua_checkstack(L, *results + 4)) {
        lua_pop(thread, *results);
        return luaL_error(L, "too many results to resume");
    }
    lua_xmove(thread, L, *results);
    if (was_alive && lua_status(thread) > LUA_YIELD) vm_note_frames(L, thread);
    return failed ? status : LUA_OK;
}

// Runs the coroutine's pending __close handlers. Pushes the error, if it returns one.
static int close_thread(lua_State *L, lua_State *thread) {
    // One that the watchdog's hook ended has hooks turned off for good.
    if (lua_status(thread) > LUA_YIELD && lua_gethook(thread)) {
        lua_pushliteral(L, "the coroutine ran too long");
        return LUA_ERRRUN;
    }
    Vm *vm = vm_of(L);
    if (vm->closing_depth == MAX_CLOSING_DEPTH)
        return luaL_error(L, "stack overflow: coroutines close each other too deeply");
    vm->closing_depth++;
    vm_switch(thread);
    int status = lua_resetthread(thread);
    vm_switch(L);
    vm->closing_depth--;
    if (status != LUA_OK) lua_xmove(thread, L, 1);
    return status;
}

static int l_resume(lua_State *L) {
    int results = 0, status = resume(L, check_thread(L, 1), lua_gettop(L) - 1, &results);
    lua_pushboolean(L, status == LUA_OK);
    lua_replace(L, 1);
    return results + 1;
}

static int l_wrapped(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
    int results = 0, status = resume(L, thread, lua_gettop(L), &results);
    if (status == LUA_OK) return results;
    vm_poll(L);
    if (lua_status(thread) > LUA_YIELD) { // it died just now, or was stopped earlier
        lua_pushvalue(L, -1);
        if (status != LUA_ERRMEM) vm_locate_message(L, thread);
        // A __close handler may have raised another error, which then counts.
        if (close_thread(L, thread) != LUA_OK && lua_rawequal(L, -1, -3)) lua_pop(L, 1);
    }
    return lua_error(L);
}

static int l_wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, l_wrapped, 1);
    return 1;
}

static int l_close(lua_State *L) {
    lua_State *thread = check_thread(L, 1);
    lua_Debug frame;
    if (lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &frame))
        return luaL_error(L, "cannot close a %s coroutine", thread == L ? "running" : "normal");
    lua_settop(L, 1);
    lua_pushboolean(L, close_thread(L, thread) == LUA_OK);
    lua_insert(L, 2);
    return lua_gettop(L) - 1;
}

void vm_open_coroutines(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"resume", l_resume}, {"wrap", l_wrap}, {"close", l_close}, {NULL, NULL}};
    vm_replace(L, LUA_COLIBNAME, functions);
}
