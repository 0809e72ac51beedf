// Which of Lua's standard library a scene gets, and the base functions that need a guard.
#include "scene/vm_internal.h"

#include "api/cache.h"
#include "base/memory.h"
#include "base/native.h"
#include "base/suggest.h"

#include <errno.h>
#include <lualib.h>
#include <stdio.h>
#include <string.h>

static const char *const WITHHELD[] = {"io", "os", "package", "debug", "dofile", "loadfile", NULL};

// Whatever else a later Lua adds is withheld until it has been looked at.
static const char *const BASE_NAMES[] = {
    "_G",       "_VERSION", "assert", "collectgarbage", "error",  "getmetatable",
    "ipairs",   "load",     "next",   "pairs",          "pcall",  "print",
    "rawequal", "rawget",   "rawlen", "rawset",         "select", "setmetatable",
    "tonumber", "tostring", "type",   "warn",           "xpcall", NULL,
};

static const luaL_Reg SAFE_LIBRARIES[] = {
    {LUA_COLIBNAME, luaopen_coroutine}, {LUA_TABLIBNAME, luaopen_table},
    {LUA_STRLIBNAME, luaopen_string},   {LUA_MATHLIBNAME, luaopen_math},
    {LUA_UTF8LIBNAME, luaopen_utf8},
};

bool vm_is_withheld(const char *name) { return suggest_index(name, WITHHELD) >= 0; }

static int l_print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        vm_push_text(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    cache_note_effect(context_of(L));
    if (context_of(L)->quiet) return 0;

    native_begin(); // a slow reader is not the script's fault
    size_t size = luaL_bufflen(&line);
    bool written = fwrite(luaL_buffaddr(&line), 1, size, stdout) == size && fflush(stdout) == 0;
    native_end();
    if (written) return 0;
    clearerr(stdout);
    return luaL_error(L, "print: cannot write to standard output: %s", strerror(errno));
}

static int l_load(lua_State *L) {
    if (lua_gettop(L) < 3) lua_settop(L, 3);
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    int results = vm_call_replaced(L);
    if (results == 2 && lua_isstring(L, -1) && strstr(lua_tostring(L, -1), "a binary chunk")) {
        lua_pushliteral(L, "the sandbox refuses to load a binary chunk (--trust allows it)");
        lua_replace(L, -2);
    }
    return results;
}

// Lua turns hooks off for a handler of an error that a hook raised, so nothing could stop one.
static int l_guarded_handler(lua_State *L) {
    lua_settop(L, 1);
    if (vm_must_stop(L)) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int l_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, l_guarded_handler, 1);
    lua_replace(L, 2);
    return vm_call_replaced(L);
}

static const luaL_Reg guarded_functions[] = {
    {"print", l_print}, {"xpcall", l_xpcall}, {NULL, NULL}};
static const luaL_Reg sandboxed_functions[] = {{"load", l_load}, {NULL, NULL}};

static void open_safe_libraries(lua_State *L) {
    luaL_requiref(L, LUA_GNAME, luaopen_base, true);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (suggest_index(lua_tostring(L, -2), BASE_NAMES) >= 0) continue;
        lua_pushnil(L);
        lua_setglobal(L, lua_tostring(L, -3));
    }
    lua_pop(L, 1);
    for (size_t i = 0; i < COUNT_OF(SAFE_LIBRARIES); i++) {
        luaL_requiref(L, SAFE_LIBRARIES[i].name, SAFE_LIBRARIES[i].func, true);
        lua_pop(L, 1);
    }
    lua_getglobal(L, LUA_STRLIBNAME);
    lua_pushnil(L);
    lua_setfield(L, -2, "dump");
    lua_pop(L, 1);
    vm_replace(L, LUA_GNAME, sandboxed_functions);
}

void vm_open_library(lua_State *L) {
    if (context_of(L)->settings.access.trust)
        luaL_openlibs(L);
    else
        open_safe_libraries(L);
    vm_replace(L, LUA_GNAME, guarded_functions);
}
