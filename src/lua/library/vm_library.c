// Which of Lua's standard library a scene gets, and the base functions that need a guard.
#include "lua/library/vm_library.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "lua/library/vm_strings.h"
#include "lua/vm_state.h"
#include "os/transcript.h"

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
    if (sandbox_of(L)->on_print) sandbox_of(L)->on_print(L);
    if (sandbox_of(L)->quiet) return 0;

    if (transcript_print(luaL_buffaddr(&line), luaL_bufflen(&line))) return 0;
    clearerr(stdout);
    return luaL_error(L, "print: cannot write to standard output: %s", strerror(errno));
}

enum { PIECE_SIZE = 256 }; // bytes

typedef struct {
    const char *at;
    size_t left;
    int producer; // stack index of a function that gives more, or 0; its last piece is kept above
} Chunk;

// Some code takes quadratic time to compile, and this is the one place to stop the compiler.
static const char *read_piece(lua_State *L, void *data, size_t *size) {
    Chunk *chunk = data;
    vm_poll(L);
    if (!chunk->left && chunk->producer) {
        luaL_checkstack(L, 2, "too many nested functions");
        lua_pushvalue(L, chunk->producer);
        lua_call(L, 0, 1);
        if (!lua_isnil(L, -1) && !lua_isstring(L, -1))
            luaL_error(L, "reader function must return a string");
        chunk->at = lua_tolstring(L, -1, &chunk->left);
        lua_replace(L, chunk->producer + 1);
    }
    *size = chunk->left < PIECE_SIZE ? chunk->left : PIECE_SIZE;
    if (!*size) return NULL;
    chunk->at += *size;
    chunk->left -= *size;
    return chunk->at - *size;
}

int vm_compile(lua_State *L, const char *text, size_t size, const char *name) {
    const char *mode = sandbox_of(L)->trust ? "bt" : "t";
    return lua_load(L, read_piece, &(Chunk){text, size, 0}, name, mode);
}

static int l_load(lua_State *L) {
    enum { SOURCE = 1, NAME, MODE, ENVIRONMENT, PRODUCER, PIECE };
    bool has_environment = !lua_isnone(L, ENVIRONMENT);
    Chunk chunk = {0};
    chunk.at = lua_tolstring(L, SOURCE, &chunk.left);
    const char *name = luaL_optstring(L, NAME, chunk.at ? chunk.at : "=(load)");
    const char *mode = strchr(luaL_optstring(L, MODE, "t"), 't') ? "t" : "";
    lua_settop(L, PIECE);
    if (!chunk.at) {
        luaL_checktype(L, SOURCE, LUA_TFUNCTION);
        lua_copy(L, SOURCE, PRODUCER);
        chunk.producer = PRODUCER;
    }
    if (lua_load(L, read_piece, &chunk, name, mode) == LUA_OK) {
        if (!has_environment) return 1;
        lua_pushvalue(L, ENVIRONMENT);
        lua_setupvalue(L, -2, 1);
        return 1;
    }
    vm_poll(L);
    if (lua_isstring(L, -1) && strstr(lua_tostring(L, -1), "attempt to load a binary chunk"))
        lua_pushliteral(L, "the sandbox refuses to load a binary chunk (--trust allows it)");
    luaL_pushfail(L);
    lua_insert(L, -2);
    return 2;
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

// No protected call may begin after a verdict: see vm_set_stop_hook.
static int l_pcall(lua_State *L) {
    vm_poll(L);
    return vm_call_replaced(L);
}

static int l_xpcall(lua_State *L) {
    vm_poll(L);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, l_guarded_handler, 1);
    lua_replace(L, 2);
    return vm_call_replaced(L);
}

static const luaL_Reg guarded_functions[] = {
    {"print", l_print}, {"pcall", l_pcall}, {"xpcall", l_xpcall}, {NULL, NULL}};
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
    if (sandbox_of(L)->trust)
        luaL_openlibs(L);
    else
        open_safe_libraries(L);
    vm_replace(L, LUA_GNAME, guarded_functions);
}
