#include "editor/panel/prompt.h"

#include "api/core/fx.h"
#include "api/core/state.h"
#include "lua/fields.h"
#include "lua/key_order.h"
#include "lua/library/vm_library.h"
#include "lua/library/vm_strings.h"

#include <lauxlib.h>
#include <string.h>

enum { SHOWN_ENTRIES = 12, SHOWN_DEPTH = 2, SHOWN_BYTES = 2000, MAX_LINES = 200 };

static const char CHUNK[] = "=prompt";

// The scene's locals

static const char *source_of(lua_State *L, int function) {
    lua_Debug info;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &info);
    return info.source;
}

// Looks among the upvalues of update and draw, and of the functions of their files that they use.
// Pushes the function that has the name and returns the upvalue's number, or returns 0.
static int find_local(lua_State *L, const char *name) {
    lua_newtable(L); // a queue of functions, and the set of them
    int queue = lua_gettop(L), function = queue + 1;
    lua_Integer count = 0;
    if (fx_push_callback(L, "update")) lua_rawseti(L, queue, ++count);
    if (fx_push_callback(L, "draw")) lua_rawseti(L, queue, ++count);
    for (lua_Integer at = 1; at <= count; at++) {
        lua_rawgeti(L, queue, at);
        const char *found;
        for (int i = 1; (found = lua_getupvalue(L, function, i)); i++, lua_settop(L, function)) {
            if (strcmp(found, name) == 0) {
                lua_settop(L, function);
                return i;
            }
            if (!lua_isfunction(L, -1) || strcmp(source_of(L, -1), source_of(L, function)) != 0)
                continue;
            lua_pushvalue(L, -1);
            if (lua_rawget(L, queue) != LUA_TNIL) continue;
            lua_pushvalue(L, function + 1);
            lua_rawseti(L, queue, ++count);
            lua_pushvalue(L, function + 1);
            lua_pushboolean(L, true);
            lua_rawset(L, queue);
        }
        lua_settop(L, queue);
    }
    return 0;
}

// A name is a local of the scene, a global, `state`, or else a field of `fx`.
static int l_index(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    int local = find_local(L, name);
    if (local) return lua_getupvalue(L, -1, local) != NULL;
    lua_pushglobaltable(L);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL) return 1;
    if (strcmp(name, "state") == 0) {
        state_push_all(L);
        lua_getfield(L, -1, "");
        return 1;
    }
    if (lua_getglobal(L, "fx") == LUA_TTABLE) lua_getfield(L, -1, name);
    return 1;
}

static int l_newindex(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    int local = find_local(L, name);
    lua_pushvalue(L, 3);
    if (local)
        lua_setupvalue(L, -2, local);
    else
        lua_setglobal(L, name);
    return 0;
}

// Values as text

// Adds to the text on top of the stack.
static void append(lua_State *L, const char *piece) {
    lua_pushstring(L, piece);
    lua_concat(L, 2);
}

// Pushes what `pairs` finds in a table such as fx.params, which is itself empty, or else the table.
static void push_contents(lua_State *L, int table) {
    enum { MOST_ENTRIES = 10000 };
    if (luaL_getmetafield(L, table, "__pairs") == LUA_TNIL) {
        lua_pushvalue(L, table);
        return;
    }
    int next = lua_gettop(L), key = next + 2, contents = next + 3;
    lua_pushvalue(L, table);
    lua_call(L, 1, 3);
    lua_newtable(L);
    for (int count = 0; count < MOST_ENTRIES; count++) {
        for (int i = next; i <= key; i++) lua_pushvalue(L, i);
        lua_call(L, 2, 2);
        if (lua_isnil(L, -2)) break;
        lua_copy(L, -2, key);
        lua_rawset(L, contents);
    }
    lua_copy(L, contents, next);
    lua_settop(L, next);
}

static void push_shown(lua_State *L, int index, int depth);

// NOLINTNEXTLINE(misc-no-recursion): SHOWN_DEPTH bounds it
static void push_table(lua_State *L, int index, int depth) {
    push_contents(L, index);
    int table = lua_gettop(L);
    lua_Integer count = key_order_push_sorted(L, table);
    int keys = lua_gettop(L), key = keys + 1, value = keys + 2;
    lua_settop(L, value);
    lua_pushliteral(L, "{");
    for (lua_Integer i = 1; i <= count && i <= SHOWN_ENTRIES; i++) {
        lua_rawgeti(L, keys, i);
        lua_copy(L, -1, key);
        lua_rawget(L, table);
        lua_replace(L, value);
        append(L, i > 1 ? ", " : " ");
        if (lua_type(L, key) == LUA_TSTRING) {
            lua_pushfstring(L, "%s = ", lua_tostring(L, key));
            lua_concat(L, 2);
        } else if (!lua_isinteger(L, key) || lua_tointeger(L, key) != i) {
            append(L, "[");
            push_shown(L, key, 0);
            lua_concat(L, 2);
            append(L, "] = ");
        }
        push_shown(L, value, depth - 1);
        lua_concat(L, 2);
    }
    if (count > SHOWN_ENTRIES) {
        lua_pushfstring(L, ", and %I more", count - SHOWN_ENTRIES);
        lua_concat(L, 2);
    }
    append(L, count ? " }" : "}");
    lua_replace(L, table);
    lua_settop(L, table);
}

// NOLINTNEXTLINE(misc-no-recursion)
static void push_shown(lua_State *L, int index, int depth) {
    luaL_checkstack(L, 16, NULL);
    if (lua_type(L, index) == LUA_TSTRING)
        lua_pushfstring(L, "\"%s\"", lua_tostring(L, index));
    else if (!lua_istable(L, index))
        vm_push_text(L, index, NULL);
    else if (depth == 0)
        lua_pushliteral(L, "{…}");
    else
        push_table(L, index, depth);
}

// Adds the values from `first` to the top as a line of the list at `output`.
static void add_line(lua_State *L, int output, int first, bool as_print) {
    int last = lua_gettop(L);
    lua_Integer lines = (lua_Integer)lua_rawlen(L, output);
    if (lines >= MAX_LINES) return;
    luaL_checkstack(L, 4, NULL);
    lua_pushliteral(L, "");
    for (int i = first; i <= last; i++) {
        if (i > first) append(L, as_print ? "\t" : ", ");
        if (as_print)
            vm_push_text(L, i, NULL);
        else
            push_shown(L, i, SHOWN_DEPTH);
        lua_concat(L, 2);
    }
    size_t size;
    const char *line = lua_tolstring(L, -1, &size);
    lua_pushlstring(L, line, size < SHOWN_BYTES ? size : SHOWN_BYTES);
    lua_rawseti(L, output, lines + 1);
    lua_settop(L, last);
}

static int l_print(lua_State *L) {
    add_line(L, lua_upvalueindex(1), 1, true);
    return 0;
}

// Running

// Pushes the chunk, or a message. What it prints goes to the list at `output`, unless that is 0.
static bool compile(lua_State *L, const char *start, const char *text, int output) {
    static const luaL_Reg names[] = {
        {"__index", l_index}, {"__newindex", l_newindex}, {NULL, NULL}};
    const char *source = lua_pushfstring(L, "%s%s", start, text);
    bool ok = vm_compile(L, source, strlen(source), CHUNK) == LUA_OK;
    lua_remove(L, -2);
    if (!ok) return false;
    lua_newtable(L);
    if (output) {
        lua_pushvalue(L, output);
        lua_pushcclosure(L, l_print, 1);
        lua_setfield(L, -2, "print");
    }
    luaL_newlib(L, names);
    lua_setmetatable(L, -2);
    lua_setupvalue(L, -2, 1);
    return true;
}

int prompt_evaluate(lua_State *L, const char *expression) {
    int top = lua_gettop(L);
    if (!compile(L, "return ", expression, 0)) lua_error(L);
    lua_call(L, 0, LUA_MULTRET);
    return lua_gettop(L) - top;
}

// A call needs a bracket or a string, other than one that indexes: s["a"].
static bool may_call(const char *text) {
    for (const char *c = text; *c; c++) {
        if (c[0] == '[' && c[1] == '"') {
            c += 2 + strcspn(c + 2, "\"\\");
            if (*c != '"') return true;
        } else if (strchr("({\"'", *c) || (c[0] == '[' && (c[1] == '[' || c[1] == '='))) {
            return true;
        }
    }
    return false;
}

void prompt_answer(lua_State *L, int request) {
    lua_getfield(L, request, "text");
    const char *text = luaL_checkstring(L, -1);
    lua_newtable(L);
    int output = lua_gettop(L);
    bool is_expression = compile(L, "return ", text, output);
    if (!is_expression) lua_pop(L, 1);
    bool compiled = is_expression || compile(L, "", text, output);
    bool ok = compiled && lua_pcall(L, 0, LUA_MULTRET, 0) == LUA_OK;
    if (lua_gettop(L) > output) add_line(L, output, output + 1, !ok);
    lua_settop(L, output);
    lua_newtable(L);
    lua_insert(L, output);
    lua_setfield(L, output, "output");
    field_set_boolean(L, "failed", !ok);
    field_set_boolean(L, "changed", compiled && (!is_expression || may_call(text)));
}
