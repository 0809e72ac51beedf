// Our userdata. Each starts with the address of its type, so checking one is a single comparison.
#pragma once

#include "base/buffer.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdbool.h>

typedef struct {
    const char *name;            // "fx.Mesh"
    const luaL_Reg *methods;     // may be NULL
    const luaL_Reg *metamethods; // may be NULL; an __index here gets the methods as upvalue 1
    void (*release)(void *body); // may be NULL; must cope with a zeroed body
} ObjectType;

// Pushes a new object and returns its zeroed body. Make it first and fill it in after, so that an
// error on the way leaks nothing. Scripts cannot reach its metatable.
void *object_new(lua_State *L, const ObjectType *type, size_t size, int user_values);
// The same, but quicker, for vectors and the like, which scenes make by the thousand. The body is
// not zeroed. Each such type has a `place` of its own in a Sandbox's `value_metatables`.
void *object_new_value(lua_State *L, const ObjectType *type, int place, size_t size);
// Pushes an object that frees its Buffer, for bytes that are needed while Lua may raise.
Buffer *object_new_buffer(lua_State *L);

// Whether a userdata is large enough for object_test to read. Bare memory may not be.
static inline bool object_has_header(lua_State *L, int index) {
    return lua_rawlen(L, index) >= sizeof(const ObjectType *);
}

// NULL for any other value, and for an object that was already collected.
static inline void *object_test(lua_State *L, int index, const ObjectType *type) {
    const ObjectType **header = lua_touserdata(L, index);
    return header && *header == type ? (void *)(header + 1) : NULL;
}
void *object_check(lua_State *L, int index, const ObjectType *type);

// "fx.Mesh" for our objects, and Lua's name for other values.
const char *object_type_name(lua_State *L, int index);

// Ends an __index function: pushes the method that the key at 2 names, or raises with a hint drawn
// from the methods and `fields` (which ends with NULL, or is NULL).
int object_index_method(lua_State *L, const char *const *fields);

// Lua plans its next collection as if all that awaits a __gc were still in use, so garbage that is
// mostly of that kind would pile up without end. This hurries the collector for one such object.
void object_weigh_finalised(lua_State *L, size_t size);
