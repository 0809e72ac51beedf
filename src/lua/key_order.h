// The order of a table's keys: numbers ascending, strings bytewise, false, true, and then objects
// from oldest to newest.
#pragma once

#include <lua.h>

// Pushes a list of the keys in order, and returns its length.
lua_Integer key_order_push_sorted(lua_State *L, int table);
void key_order_push_first(lua_State *L, int table); // nil if there is none
// The table's length if its keys are exactly 1 to that length, or else -1.
lua_Integer key_order_list_length(lua_State *L, int table);
int key_order_compare(lua_State *L, int a, int b); // as strcmp
