// A Lua state's memory. It keeps to the limit, and numbers objects as they are made, so that
// nothing a script can see depends on an address.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    size_t bytes;
    uint64_t object_count;
    // Hears of a refusal when it is safe to look at the call stack. It must not allocate from Lua.
    void (*on_refusal)(void *data);
    void *data;
} Heap;

// A lua_Alloc, whose `data` is a Heap.
void *heap_allocate(void *data, void *block, size_t old_size, size_t size);

// Of a table, function, userdata or coroutine. A later one has a greater number.
uint64_t heap_serial(lua_State *L, int index);
