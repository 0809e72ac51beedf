// fx.class: metatables with names, by which their instances pass from one Lua state to the next.
#pragma once

#include <lua.h>
#include <stdbool.h>

enum { CLASS_NAME_MAX = 64 }; // bytes

// The name of the class or metatable at `index`, or NULL if it has none.
const char *class_name(lua_State *L, int index);
bool class_any(lua_State *L);
// Until the scene declares the name, these two use an empty table that stands in for the class.
void class_push(lua_State *L, const char *name);
void class_attach(lua_State *L, const char *name); // to the table on top, which was just unpacked
// Has fx.class replace stand-ins in all that the table on top holds.
void class_set_root(lua_State *L);

void class_warn_of_undeclared(lua_State *L); // once the scene has loaded
void class_open(lua_State *L);
