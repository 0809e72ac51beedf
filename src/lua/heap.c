#include "lua/heap.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

// Every block is preceded by its serial number. A userdata's is repeated after it, since Lua does
// not say where that block starts. Lua needs no more than this alignment.
typedef uint64_t Serial;

// Lua's largest stack: a million slots, and a few for reporting its overflow.
enum { LARGEST_STACK = 17 << 20, SLACK = 64 << 20 };

// Lua's built-in functions are not allocated. They come after all else, in a fixed order.
static const Serial BUILT_IN = (Serial)1 << 48;

static bool may_grow(Heap *heap, const void *block, size_t extra, size_t size) {
    double excess = (double)heap->bytes + (double)extra - limit_get(LIMIT_LUA_MEMORY);
    if (excess <= 0) return true;
    // Lua cannot say where it is while it moves a stack, so leave that refusal to the next object.
    if (block && size <= LARGEST_STACK) return excess <= SLACK;
    heap->on_refusal(heap->data);
    return false;
}

void *heap_allocate(void *data, void *block, size_t old_size, size_t size) {
    Heap *heap = data;
    Serial *start = block ? (Serial *)block - 1 : NULL;
    size_t held = block ? old_size : 0; // for a new block, Lua passes its type instead
    if (size == 0) {
        free(start);
        heap->bytes -= held;
        return NULL;
    }
    if (size > held && !may_grow(heap, block, size - held, size)) return NULL;

    bool is_userdata = !block && old_size == LUA_TUSERDATA;
    size_t total = size + (is_userdata ? 2 : 1) * sizeof(Serial);
    start = block ? realloc(start, total) : malloc(total);
    if (!start) {
        if (!block || size > LARGEST_STACK) heap->on_refusal(heap->data);
        return NULL;
    }
    heap->bytes += size - held;
    if (!block && old_size >= LUA_TTABLE && old_size <= LUA_TTHREAD) *start = ++heap->object_count;
    if (is_userdata) memcpy((char *)(start + 1) + size, start, sizeof *start);
    return start + 1;
}

uint64_t heap_serial(lua_State *L, int index) {
    const char *at = lua_topointer(L, index);
    switch (lua_type(L, index)) {
    case LUA_TTABLE: at -= sizeof(Serial); break;
    case LUA_TUSERDATA: at += lua_rawlen(L, index); break;
    case LUA_TTHREAD: at -= LUA_EXTRASPACE + sizeof(Serial); break;
    case LUA_TFUNCTION:
        if (lua_iscfunction(L, index)) {
            // Libraries move by whole pages, so the place within a page stays.
            if (!lua_getupvalue(L, index, 1)) return BUILT_IN + (uintptr_t)at % 4096;
            lua_pop(L, 1);
        }
        at -= sizeof(Serial);
        break;
    default: return 0;
    }
    Serial serial;
    memcpy(&serial, at, sizeof serial);
    return serial;
}
