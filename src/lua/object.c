#include "lua/object.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "lua/sandbox.h"

#include <string.h>

static int l_object_gc(lua_State *L) {
    const ObjectType **header = lua_touserdata(L, 1);
    if (!header || !*header) return 0;
    (*header)->release(header + 1);
    *header = NULL; // another finaliser may still hold the object
    return 0;
}

static void push_metatable(lua_State *L, const ObjectType *type) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, type) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    if (type->release) {
        lua_pushcfunction(L, l_object_gc);
        lua_setfield(L, -2, "__gc");
    }
    lua_newtable(L);
    if (type->methods) luaL_setfuncs(L, type->methods, 0);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__index");
    luaL_setfuncs(L, type->metamethods ? type->metamethods : &(luaL_Reg){NULL, NULL}, 1);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void object_weigh_finalised(lua_State *L, size_t size) {
    const size_t finalising = 512; // bytes; twice what pays for the collector's call of a __gc
    size_t *owed = &sandbox_of(L)->unweighed_bytes;
    *owed += 2 * size + finalising;
    if (*owed < 1024) return;
    if (lua_gc(L, LUA_GCISRUNNING) == 1) lua_gc(L, LUA_GCSTEP, (int)(*owed / 1024));
    *owed %= 1024;
}

void *object_new(lua_State *L, const ObjectType *type, size_t size, int user_values) {
    if (type->release) object_weigh_finalised(L, size);
    luaL_checkstack(L, 6, NULL);
    const ObjectType **header = lua_newuserdatauv(L, sizeof(void *) + size, user_values);
    *header = type;
    memset(header + 1, 0, size);
    push_metatable(L, type);
    lua_setmetatable(L, -2);
    return header + 1;
}

void *object_new_value(lua_State *L, const ObjectType *type, int place, size_t size) {
    int *metatable = &sandbox_of(L)->value_metatables[place];
    if (!lua_checkstack(L, 6)) luaL_error(L, "stack overflow");
    if (!*metatable) {
        push_metatable(L, type);
        *metatable = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    const ObjectType **header = lua_newuserdatauv(L, sizeof(void *) + size, 0);
    *header = type;
    lua_rawgeti(L, LUA_REGISTRYINDEX, *metatable);
    lua_setmetatable(L, -2);
    return header + 1;
}

static void release_buffer(void *body) { buffer_free(body); }

Buffer *object_new_buffer(lua_State *L) {
    static const ObjectType type = {"fx.Buffer", .release = release_buffer};
    return object_new(L, &type, sizeof(Buffer), 0);
}

// The name of the running function, if it is a method of `type` that was called without a colon.
static const char *method_called_plainly(lua_State *L, const ObjectType *type) {
    lua_Debug call;
    if (!lua_getstack(L, 0, &call) || !lua_getinfo(L, "n", &call) ||
        strcmp(call.namewhat, "field") != 0)
        return NULL;
    for (const luaL_Reg *method = type->methods; method && method->name; method++)
        if (strcmp(method->name, call.name) == 0) return method->name;
    return NULL;
}

void *object_check(lua_State *L, int index, const ObjectType *type) {
    void *body = object_test(L, index, type);
    if (body) return body;
    if (strcmp(object_type_name(L, index), type->name) == 0)
        luaL_argerror(L, index, "the object was already collected");
    const char *method = index == 1 ? method_called_plainly(L, type) : NULL;
    if (method)
        luaL_error(L, "'%s' is a method of %s: write ':%s', with a colon", method, type->name,
                   method);
    luaL_typeerror(L, index, type->name);
    return NULL;
}

const char *object_type_name(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || luaL_getmetafield(L, index, "__name") == LUA_TNIL)
        return luaL_typename(L, index);
    const char *name = lua_tostring(L, -1); // the metatable keeps it alive
    lua_pop(L, 1);
    return name ? name : "userdata";
}

int object_index_method(lua_State *L, const char *const *fields) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 1;
    const char *names[64] = {0};
    size_t count = 0;
    while (fields && *fields && count + 1 < COUNT_OF(names)) names[count++] = *fields++;
    const ObjectType *type = *(const ObjectType **)lua_touserdata(L, 1);
    const luaL_Reg *method = type ? type->methods : NULL;
    for (; method && method->name && count + 1 < COUNT_OF(names); method++)
        if (suggest_index(method->name, names) < 0) names[count++] = method->name;
    const char *key = luaL_tolstring(L, 2, NULL);
    return luaL_error(L, "%s has no field '%s' (%s)", object_type_name(L, 1), key,
                      suggest_hint(key, names).text);
}
