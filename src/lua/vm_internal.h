// What the files behind lua/vm.h share.
#pragma once

#include "lua/heap.h"
#include "lua/vm.h"
#include "lua/watchdog.h"

#include <lauxlib.h>

// One call of vm_run.
typedef struct VmCall {
    Timing timing;
    lua_State *volatile thread; // the coroutine that is running
    Limit time_limit;
    Failure *failure;
    bool stopped;        // the watchdog's verdict was raised, and `failure` says where
    bool blamed;         // ... at a line of the user's
    bool memory_refused; // `failure` starts with the place of the latest refusal
} VmCall;

typedef struct Vm {
    Heap heap;
    VmCall *run;  // NULL between runs
    char **paths; // of the files loaded, since Lua's messages shorten them
    size_t path_count, path_capacity;
    int closing_depth; // of coroutine.close within coroutine.close
    bool has_due_finalizers;
    bool finalizing;
} Vm;

static inline Vm *vm_of(lua_State *L) { return context_of(L)->vm; }

static inline bool vm_must_stop(lua_State *L) { return vm_of(L)->run->timing.verdict; }
void vm_stop(lua_State *L); // raises the watchdog's verdict
// C loops whose length a script decides call it, since no hook can reach them.
static inline void vm_poll(lua_State *L) {
    if (vm_must_stop(L)) vm_stop(L);
}
// Marks which coroutine the watchdog must stop.
void vm_switch(lua_State *thread);

// Sets the failure to "file:line: " of the user's innermost frame, with the traceback. Allocates
// nothing from Lua. Returns false if no frame is the user's.
bool vm_blame(lua_State *L, Failure *failure);
void vm_remember_path(Vm *vm, const char *path);
// Adds the frames of a coroutine that failed to the message on top of L, if it has no place yet.
void vm_locate_message(lua_State *L, lua_State *thread);

// Each changes the globals of a state that has the standard library.
void vm_open_library(lua_State *L);
void vm_open_require(lua_State *L);
void vm_open_tables(lua_State *L);
void vm_open_strings(lua_State *L);
void vm_open_patterns(lua_State *L);
void vm_open_random(lua_State *L);
void vm_open_coroutines(lua_State *L);
void vm_open_finalizers(lua_State *L);

// Replaces functions of the global table `library`. Each gets the one it replaces as upvalue 1.
void vm_replace(lua_State *L, const char *library, const luaL_Reg *functions);
// Runs that one in the caller's own frame, so that its errors and error levels stay the same.
static inline int vm_call_replaced(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// As luaL_loadbuffer, but the watchdog can stop it.
int vm_compile(lua_State *L, const char *text, size_t size, const char *name);
// As luaL_tolstring, with an object's serial number in place of its address.
const char *vm_push_text(lua_State *L, int index, size_t *length);
bool vm_is_withheld(const char *name); // a standard global that only --trust gives
void vm_run_finalizers(lua_State *L);
void vm_push_weak_table(lua_State *L); // its keys are weak
