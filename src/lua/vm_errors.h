// From a Lua error to "file:line: message", at a line that the user wrote.
#pragma once

#include "lua/blame.h"

// For tools that catch errors themselves. In a message handler, describes the error value at
// `index` as vm_run would. A time limit cannot be caught, so give each test a vm_run of its own.
void vm_describe_error(lua_State *L, int index, Failure *failure);

void vm_remember_path(lua_State *L, const char *path); // of a file that is loaded
void vm_open_errors(lua_State *L);
// Remembers the frames of `thread`, which raised the error on top of L, for its traceback if it is
// raised again.
void vm_note_frames(lua_State *L, lua_State *thread);
// As lua_pcall, for a function that will tidy up and raise the error again.
int vm_pcall_noting_frames(lua_State *L, int argument_count, int result_count);
// Adds the place of a coroutine that failed to the message on top of L, if it has none yet.
void vm_locate_message(lua_State *L, lua_State *thread);
