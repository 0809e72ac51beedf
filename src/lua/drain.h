// `next(t)` gives the least key, and finding that takes a look at all of them. So that emptying a
// large table with it is not quadratic, a table that is asked again and again gets a hidden
// metatable, which holds its sorted keys and removes itself when a key is added.
#pragma once

#include <lua.h>

void drain_open(lua_State *L);
void drain_push_first_key(lua_State *L, int table); // or nil; may leave other values below it
// Removes the hidden metatable, if the value has one. Call it before looking at the metatable of a
// script's table, and before adding a key to one with lua_rawset.
void drain_forget(lua_State *L, int index);
