#include "lua/vm_state.h"

#include <stdio.h>

static void explain_verdict(const VmCall *run, Error *err) {
    const char *subject = run->time_limit == LIMIT_CALLBACK_TIME ? "a callback" : "the script";
    char what[128];
    if (run->timing.verdict == VERDICT_INTERRUPT) {
        error_set(err, "interrupted");
        return;
    }
    if (run->timing.verdict == VERDICT_BACKSTOP)
        snprintf(what, sizeof what, "%s ran too long: its time with the driver's, divided by %d,",
                 subject, BACKSTOP_FACTOR);
    else
        snprintf(what, sizeof what, "%s ran too long: its Lua time", subject);
    limit_check(run->time_limit, 2 * limit_get(run->time_limit), what, err);
}

void vm_stop(lua_State *L) {
    VmCall *run = vm_of(L)->run;
    if (!run->blamed) {
        run->blamed = blame_stack(L, run->failure);
        Error why;
        explain_verdict(run, &why);
        error_set(&run->failure->error, "%s%s", run->failure->error.message, why.message);
    }
    run->stopped = true;
    vm_set_stop_hook(&run->timing);
    lua_pushstring(L, run->failure->error.message);
    lua_error(L);
}

// It stays set, so whatever catches the error raises it again at its next instruction.
static void stop_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    if (vm_of(L)->run && vm_must_stop(L)) vm_stop(L);
    lua_sethook(L, NULL, 0, 0); // left over from an earlier run
}

// Lua allows this one call from outside a running script. It follows the coroutine's call frames
// and marks those of Lua functions. That is safe from another thread as long as none is freed (see
// heap_allocate), and none becomes a pcall's, which keeps its error handler where the mark goes.
void vm_set_stop_hook(ScriptTiming *timing) {
    lua_sethook(((VmCall *)timing)->thread, stop_hook, LUA_MASKCALL | LUA_MASKCOUNT, 1);
}

void vm_switch(lua_State *thread) {
    VmCall *run = vm_of(thread)->run;
    run->thread = thread;
    if (run->timing.verdict) vm_set_stop_hook(&run->timing);
}

void vm_replace(lua_State *L, const char *library, const luaL_Reg *functions) {
    lua_getglobal(L, library);
    for (; functions->name; functions++) {
        lua_getfield(L, -1, functions->name);
        lua_pushcclosure(L, functions->func, 1);
        lua_setfield(L, -2, functions->name);
    }
    lua_pop(L, 1);
}
