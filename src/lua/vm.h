// A Lua state that is sandboxed, limited and repeatable.
#pragma once

#include "api/core/context.h"
#include "base/limits.h"

typedef struct {
    Error error;          // starts with "file:line: " wherever a line is to blame
    char traceback[4096]; // the user's frames, a "file:line: in ..." line each; may be empty
    bool usage;           // the command line is at fault, not the scene
} Failure;

// Has the standard library and `require`, but no `fx` yet. The context must outlive it.
lua_State *vm_open(Context *context, Error *err);
void vm_close(lua_State *L);

// Pushes a file's chunk, named "@path", or raises. The path comes from disk_view_find.
void vm_load_file(lua_State *L, const char *path);

// The only way into a state: runs `function`, protected, with `data` as light userdata at index 1,
// under the time limit given. A call on one state may lead to a call on another, whose time is then
// its own.
bool vm_run(lua_State *L, lua_CFunction function, void *data, Limit time_limit, Failure *failure);

// For tools that catch errors themselves. In a message handler, describes the error value at
// `index` as vm_run would. A time limit cannot be caught, so give each test a vm_run of its own.
void vm_describe_error(lua_State *L, int index, Failure *failure);

size_t vm_memory(lua_State *L); // bytes, as the limit counts them
