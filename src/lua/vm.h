// A Lua state that is sandboxed, limited and repeatable.
#pragma once

#include "base/limits.h"
#include "lua/library/vm_chunks.h"
#include "lua/sandbox.h"
#include "lua/vm_errors.h"

// Has the standard library and `require`. The sandbox must outlive it.
lua_State *vm_open(Sandbox *sandbox, Error *err);
void vm_close(lua_State *L);

// The only way into a state: runs `function`, protected, with `data` as light userdata at index 1,
// under the time limit given. A call on one state may lead to a call on another, whose time is then
// its own.
bool vm_run(lua_State *L, lua_CFunction function, void *data, Limit time_limit, Failure *failure);

// Does the collector's work for so much memory that lies outside Lua's heap.
void vm_collect(lua_State *L, size_t kib);

size_t vm_memory(lua_State *L); // bytes, as the limit counts them
