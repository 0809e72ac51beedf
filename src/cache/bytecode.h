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
// Raises if the format is not Lua 5.4's.
void bytecode_read(lua_State *L, int globals, Bytecode *bytecode);

// Lua does not promise that format. This reads some functions whose answers are known, and raises
// if one comes out wrong.
void bytecode_open(lua_State *L);
