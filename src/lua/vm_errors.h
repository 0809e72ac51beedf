// From a Lua error to "file:line: message", at a line that the user wrote.
#pragma once

#include "lua/blame.h"

// For tools that catch errors themselves. In a message handler, describes the error value at
// `index` as vm_run would. A time limit cannot be caught, so give each test a vm_run of its own.
void vm_describe_error(lua_State *L, int index, Failure *failure);

void vm_remember_path(lua_State *L, const char *path); // of a file that is loaded
// Adds the frames of a coroutine that failed to the message on top of L, if it has no place yet.
void vm_locate_message(lua_State *L, lua_State *thread);
