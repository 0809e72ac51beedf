// A hash of everything that some Lua values can reach, which another Lua state of this process
// repeats if its values would behave alike.
#pragma once

#include <lua.h>
#include <stdint.h>

typedef struct {
    uint64_t hash;
    const char *obstacle; // the type of a value that cannot be looked into, or NULL
} Fingerprint;

Fingerprint fingerprint_take(lua_State *L, int first, int last); // stack indices
// Slower: it reads textures back, so that two which were drawn alike agree.
Fingerprint fingerprint_take_pixels(lua_State *L, int first, int last);
