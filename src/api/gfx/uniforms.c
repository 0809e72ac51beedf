#include "api/gfx/uniforms.h"

#include "api/core/context.h"
#include "api/gfx/value.h"
#include "base/hash.h"
#include "gfx/gfx.h"

#include <stdio.h>
#include <string.h>

static const ObjectType UNIFORMS_TYPE;

static const char *check_name(lua_State *L, int index, uint64_t *key) {
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "a uniform's name must be a string, got %s", object_type_name(L, index));
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    *key = hash_bytes(0, name, length);
    return name;
}

static Uniform *add(lua_State *L, Uniforms *uniforms, int name_index) {
    size_t length;
    const char *name = lua_tolstring(L, name_index, &length);
    if (!scanner_is_identifier(name) || strlen(name) != length)
        luaL_error(L, "'%s' is not a GLSL name; give an array or a struct whole, as a table", name);
    // Our library's sets serve many shaders, so only the user's own names are doubted.
    Caller caller = blame_called_by_library(L) ? (Caller){0} : context_caller(L);
    char origin[sizeof(Path) + 16];
    if (caller.file) snprintf(origin, sizeof origin, "%s:%d", caller.file, caller.line);
    Error err;
    Uniform *uniform = uniforms_add(uniforms, name, caller.file ? origin : NULL, &err);
    if (!uniform) context_raise(L, "fx.uniforms", &err);
    doubts_watch(&context_reading(L, READS_FIXED)->doubts, uniforms);
    return uniform;
}

// Assigns the name and value on top of the stack.
static void assign(lua_State *L, Uniforms *uniforms) {
    uint64_t key;
    const char *name = check_name(L, -2, &key);
    Uniform *uniform = uniforms_find(uniforms, key);
    if (!uniform && lua_isnil(L, -1)) return;
    if (!uniform) uniform = add(L, uniforms, -2);
    Value value;
    Error err;
    if (!value_read(L, -1, &value, &err)) luaL_error(L, "uniform '%s': %s", name, err.message);
    uniforms_assign(uniforms, uniform, &value);
}

// Pushes a new object with the values of the table at `index`, or none if that is 0.
static Uniforms *push_from_table(lua_State *L, int index) {
    Uniforms **slot = object_new(L, &UNIFORMS_TYPE, sizeof(Uniforms *), 0);
    *slot = uniforms_create();
    size_t before = gfx_memory();
    if (index)
        for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) assign(L, *slot);
    const size_t worth_telling = 4096; // bytes; less keeps in step with Lua's own garbage
    if (gfx_memory() > before + worth_telling) context_weigh(L, gfx_memory() - before);
    return *slot;
}

static int l_uniforms(lua_State *L) {
    if (!lua_isnoneornil(L, 1)) luaL_checktype(L, 1, LUA_TTABLE);
    push_from_table(L, lua_istable(L, 1));
    return 1;
}

static Uniforms *check_uniforms(lua_State *L) {
    return *(Uniforms **)object_check(L, 1, &UNIFORMS_TYPE);
}

static int l_uniforms_index(lua_State *L) {
    uint64_t key;
    check_name(L, 2, &key);
    const Uniform *uniform = uniforms_find(check_uniforms(L), key);
    if (uniform) value_push(L, &uniform->value);
    return uniform != NULL;
}

static int l_uniforms_newindex(lua_State *L) {
    assign(L, check_uniforms(L));
    return 0;
}

static void release(void *body) { uniforms_release(*(Uniforms **)body); }

static const luaL_Reg metamethods[] = {
    {"__index", l_uniforms_index}, {"__newindex", l_uniforms_newindex}, {NULL, NULL}};
static const ObjectType UNIFORMS_TYPE = {"fx.Uniforms", NULL, metamethods, release};

Uniforms *uniforms_test(lua_State *L, int index) {
    Uniforms **slot = object_test(L, index, &UNIFORMS_TYPE);
    return slot ? *slot : NULL;
}

void uniforms_check_list(lua_State *L, int index, const char *function, UniformList *list) {
    list->count = 1;
    list->items[0] = uniforms_test(L, index);
    if (list->items[0]) return;
    if (!lua_istable(L, index))
        luaL_error(L, "%s: expected uniforms, got %s", function, object_type_name(L, index));
    index = lua_absindex(L, index);
    size_t count = lua_rawlen(L, index);
    if (!count) {
        list->items[0] = push_from_table(L, index);
        lua_replace(L, index);
        return;
    }
    if (count > MAX_UNIFORM_SETS)
        luaL_error(L, "%s: a list holds at most %d sets of uniforms", function, MAX_UNIFORM_SETS);
    list->count = (int)count;
    luaL_checkstack(L, MAX_UNIFORM_SETS + LUA_MINSTACK, NULL);
    int top = lua_gettop(L), made = 0;
    for (int i = 0; i < list->count; i++) {
        lua_rawgeti(L, index, i + 1);
        list->items[i] = uniforms_test(L, -1);
        if (!list->items[i]) {
            if (!lua_istable(L, -1) || lua_rawlen(L, -1))
                luaL_error(L,
                           "%s: item %d of the uniforms must be from fx.uniforms or a table of "
                           "values by name, got %s",
                           function, i + 1,
                           lua_istable(L, -1) ? "a list" : object_type_name(L, -1));
            list->items[i] = push_from_table(L, lua_gettop(L));
            lua_insert(L, -2);
            made++;
        }
        lua_pop(L, 1);
    }
    if (!made) return;
    // What was made must outlive the call, as must the list's own objects.
    lua_createtable(L, made + 1, 0);
    lua_insert(L, top + 1);
    lua_pushvalue(L, index);
    for (int i = made + 1; i > 0; i--) lua_rawseti(L, top + 1, i);
    lua_replace(L, index);
}

void uniforms_open(lua_State *L) {
    lua_pushcfunction(L, l_uniforms);
    lua_setfield(L, -2, "uniforms");
}
