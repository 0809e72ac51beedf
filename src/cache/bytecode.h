// What a Lua function's compiled code says, whichever line of its file it starts on.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t hash;
    // It uses the upvalue `globals` as a value, and so may read more than it names.
    bool globals_escape;
} Bytecode;

// Reads the Lua function on top, and pushes a list of the strings that it holds, among which are
// the names of the globals it uses. `globals` is the upvalue that holds them, from 0, or -1.
// Returns false for a format other than Lua 5.4's.
bool bytecode_read(lua_State *L, int globals, Bytecode *bytecode);
