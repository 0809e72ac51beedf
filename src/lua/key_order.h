// The order of a table's keys: numbers ascending, strings bytewise, false, true, and then objects
// from oldest to newest.
#pragma once

#include <lua.h>
#include <stdint.h>

// Pushes a list of the keys in order, and returns its length.
lua_Integer key_order_push_sorted(lua_State *L, int table);
// Pushes the first key after the value at `key`, or the first of all if that is 0, or else nil.
// Returns how many keys it looked at, which is all of them.
lua_Integer key_order_push_after(lua_State *L, int table, int key);
// The table's length if its keys are exactly 1 to that length, or else -1.
lua_Integer key_order_list_length(lua_State *L, int table);

typedef struct {
    uint64_t serial;    // from lua/heap.h
    lua_Integer number; // the caller's own; breaks a tie
} Aged;

void key_order_sort_by_age(Aged *objects, size_t count);
