#include "api/core/class.h"

#include "api/core/context.h"
#include "base/memory.h"
#include "lua/drain.h"
#include "lua/key_order.h"
#include "lua/object.h"

#include <string.h>

// In the registry.
static char names_key;   // a class, or the metatable of its instances, to its name
static char classes_key; // a name to its class
static char root_key;    // the table that holds whatever may refer to a stand-in
static char waiting_key; // the names that have a stand-in

static int push_entry(lua_State *L, const char *key, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, key);
    int type = lua_getfield(L, -1, name);
    lua_remove(L, -2);
    return type;
}

// Takes the value on top.
static void set_entry(lua_State *L, const char *key, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, key);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static void give_name(lua_State *L, int table, const char *name) {
    table = lua_absindex(L, table);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &names_key);
    lua_pushvalue(L, table);
    lua_pushstring(L, name);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

const char *class_name(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &names_key);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    const char *name = lua_tostring(L, -1); // the registry keeps it alive
    lua_pop(L, 2);
    return name;
}

bool class_any(lua_State *L) {
    int top = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &names_key);
    lua_pushnil(L);
    bool any = lua_next(L, -2);
    lua_settop(L, top);
    return any;
}

void class_push(lua_State *L, const char *name) {
    if (push_entry(L, &classes_key, name) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newtable(L);
    give_name(L, -1, name);
    lua_pushvalue(L, -1);
    set_entry(L, &classes_key, name);
    lua_pushboolean(L, true);
    set_entry(L, &waiting_key, name);
}

// middleclass keeps it apart from the class. Other libraries use the class itself.
static void push_instance_metatable(lua_State *L, int class) {
    lua_pushliteral(L, "__instanceDict");
    if (lua_rawget(L, class) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_pushvalue(L, class);
}

// Lua would run a __gc that it finds now by itself, where no time limit holds. So it finds none.
static void set_metatable(lua_State *L, int table, int class) {
    push_instance_metatable(L, class);
    int metatable = lua_gettop(L);
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, -1);
    lua_rawget(L, metatable);
    lua_pushvalue(L, -2);
    lua_pushnil(L);
    lua_rawset(L, metatable);
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, table);
    lua_rawset(L, metatable);
    lua_pop(L, 1);
}

void class_attach(lua_State *L, const char *name) {
    int table = lua_gettop(L);
    class_push(L, name);
    set_metatable(L, table, table + 1);
    lua_pop(L, 1);
}

enum { NAME = 1, CLASS, STAND_IN, SEEN, QUEUE, TABLE }; // of fx.class

static void enqueue(lua_State *L, int index, lua_Integer *length) {
    if (!lua_istable(L, index) || class_name(L, index)) return;
    lua_pushvalue(L, index);
    if (lua_rawget(L, SEEN) == LUA_TNIL) {
        lua_pushvalue(L, index);
        lua_pushboolean(L, true);
        lua_rawset(L, SEEN);
        lua_pushvalue(L, index);
        lua_rawseti(L, QUEUE, ++*length);
    }
    lua_pop(L, 1);
}

static void replace_in_table(lua_State *L, lua_Integer *length) {
    drain_forget(L, TABLE);
    if (lua_getmetatable(L, TABLE) && lua_rawequal(L, -1, STAND_IN)) set_metatable(L, TABLE, CLASS);
    lua_settop(L, TABLE);
    for (lua_pushnil(L); lua_next(L, TABLE); lua_settop(L, TABLE + 1)) {
        enqueue(L, TABLE + 1, length);
        enqueue(L, TABLE + 2, length);
        if (!lua_rawequal(L, TABLE + 2, STAND_IN)) continue;
        lua_pushvalue(L, TABLE + 1);
        lua_pushvalue(L, CLASS);
        lua_rawset(L, TABLE);
    }
    lua_pushvalue(L, CLASS);
    lua_pushvalue(L, STAND_IN);
    if (lua_rawget(L, TABLE) == LUA_TNIL) return;
    lua_rawset(L, TABLE); // the class was a key
    lua_pushvalue(L, STAND_IN);
    lua_pushnil(L);
    lua_rawset(L, TABLE);
}

static void replace_stand_in(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    lua_Integer length = 0;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &root_key);
    enqueue(L, TABLE, &length);
    for (lua_Integer i = 1; i <= length; i++) {
        lua_settop(L, QUEUE);
        lua_rawgeti(L, QUEUE, i);
        replace_in_table(L, &length);
    }
}

static void make_class(lua_State *L, const char *name) {
    class_push(L, name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    lua_pushvalue(L, NAME);
    lua_setfield(L, -2, "__name");
    lua_replace(L, CLASS);
}

static void name_class(lua_State *L, const char *name) {
    const char *other = class_name(L, CLASS);
    if (other)
        luaL_error(L,
                   "fx.class: that table is already the class '%s' (to inherit from it, write "
                   "setmetatable(fx.class(\"%s\"), %s))",
                   other, name, other);
    give_name(L, CLASS, name);
    push_instance_metatable(L, CLASS);
    give_name(L, -1, name);
    lua_pushvalue(L, CLASS);
    set_entry(L, &classes_key, name);
    lua_settop(L, STAND_IN);
    if (!lua_isnil(L, STAND_IN)) replace_stand_in(L);
}

static int l_class(lua_State *L) {
    size_t length = 0;
    const char *name = lua_type(L, NAME) == LUA_TSTRING ? lua_tolstring(L, NAME, &length) : "";
    if (!length || length > CLASS_NAME_MAX || strlen(name) != length)
        return luaL_error(L, "fx.class: the name comes first, and is a string of 1 to %d bytes",
                          CLASS_NAME_MAX);
    if (!lua_isnone(L, CLASS) && !lua_istable(L, CLASS))
        return luaL_error(L, "fx.class: expected a class to name, got %s",
                          object_type_name(L, CLASS));
    context_reading(L, READS_ANYTHING);
    lua_settop(L, CLASS);
    bool known = push_entry(L, &classes_key, name) != LUA_TNIL;
    if (known && push_entry(L, &waiting_key, name) == LUA_TNIL)
        return luaL_error(L, "fx.class: there is already a class named '%s'", name);
    lua_settop(L, STAND_IN);
    if (lua_isnil(L, CLASS))
        make_class(L, name);
    else
        name_class(L, name);
    lua_pushnil(L);
    set_entry(L, &waiting_key, name);
    lua_settop(L, CLASS);
    return 1;
}

void class_set_root(lua_State *L) {
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &root_key);
}

void class_warn_of_undeclared(lua_State *L) {
    int top = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &waiting_key);
    lua_Integer count = key_order_push_sorted(L, top + 1);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, top + 2, i);
        context_warn(L,
                     "fx.state holds objects of the class '%s', which have no methods until "
                     "fx.class declares it again; a restart drops them",
                     lua_tostring(L, -1));
    }
    lua_settop(L, top);
}

void class_open(lua_State *L) {
    const char *const keys[] = {&names_key, &classes_key, &waiting_key};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        lua_newtable(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, keys[i]);
    }
    lua_pushcfunction(L, l_class);
    lua_setfield(L, -2, "class");
}
