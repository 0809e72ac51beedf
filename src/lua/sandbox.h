// What a Lua state is given by its host, which owns it and may change it between calls.
#pragma once

#include "base/random.h"
#include "os/disk_view.h"

#include <lua.h>

typedef struct {
    DiskView *files;
    const char *folder; // where `require` looks after the caller's own
    bool trust;         // gives the whole standard library
    bool quiet;         // print and warnings say nothing
    int64_t seed;
    Random *random;                 // the stream behind math.random
    void (*on_print)(lua_State *L); // may be NULL
    void *host;                     // for the host's own functions
    struct Vm *vm;                  // set by vm_open
    int value_metatables[5];        // object_new_value's references into the registry, or 0
    size_t unweighed_bytes; // of objects with a __gc, which the collector has yet to hear of
} Sandbox;

// Coroutines inherit it.
static inline Sandbox *sandbox_of(lua_State *L) { return *(Sandbox **)lua_getextraspace(L); }
