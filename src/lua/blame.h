// Which line of the user's is running, for errors and warnings.
#pragma once

#include "base/error.h"

#include <lua.h>

// Finding a frame takes time in line with its level, and a runaway recursion has 200,000.
enum { DEEPEST_LEVEL = 300 };

typedef struct {
    Error error;          // starts with "file:line: " wherever a line is to blame
    char traceback[4096]; // the user's frames, a "file:line: in ..." line each; may be empty
    bool usage;           // the command line is at fault, not the scene
} Failure;

// Sets the failure to "file:line: " of the user's innermost frame, with the traceback. Allocates
// nothing from Lua. Returns false if no frame is the user's.
bool blame_stack(lua_State *L, Failure *failure);

// The innermost running Lua function that is the user's rather than our library's, or else the
// innermost of all. `file` is NULL if there is none.
typedef struct {
    const char *file;
    int line;
} Caller;
Caller blame_caller(lua_State *L);

// Whether the Lua function that called the running C function is our library's.
bool blame_called_by_library(lua_State *L);
