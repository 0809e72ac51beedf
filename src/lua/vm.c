#include "lua/vm.h"

#include "base/memory.h"
#include "lua/library/vm_coroutines.h"
#include "lua/library/vm_finalizers.h"
#include "lua/library/vm_library.h"
#include "lua/library/vm_patterns.h"
#include "lua/library/vm_random.h"
#include "lua/library/vm_require.h"
#include "lua/library/vm_strings.h"
#include "lua/library/vm_tables.h"
#include "lua/vm_state.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Lua calls no message handler for a lack of memory, so the place must be noted now.
static void on_refusal(void *data) {
    VmCall *run = ((Vm *)data)->run;
    if (!run || run->stopped) return;
    lua_Debug frame; // none is left when Lua shrinks its stack after the error
    if (run->memory_refused && !lua_getstack(run->thread, 0, &frame)) return;
    blame_stack(run->thread, run->failure);
    run->memory_refused = true;
}

static int l_describe(lua_State *L) {
    VmCall *run = vm_of(L)->run;
    if (run->stopped) return 1;
    run->memory_refused = false;
    vm_describe_error(L, 1, run->failure);
    run->memory_refused = false;
    return 1;
}

typedef struct {
    lua_CFunction function;
    void *data;
} Call;

static int l_call(lua_State *L) {
    const Call *call = lua_touserdata(L, 1);
    lua_pushcfunction(L, call->function);
    lua_pushlightuserdata(L, call->data);
    lua_call(L, 1, 0);
    vm_run_finalizers(L);
    return 0;
}

static void explain_status(const VmCall *run, int status) {
    Failure *failure = run->failure;
    if (status == LUA_ERRERR && !*failure->error.message)
        error_set(&failure->error, "stack overflow while handling an error");
    if (status != LUA_ERRMEM) return;
    if (!run->memory_refused) *failure->error.message = *failure->traceback = '\0';
    Error why;
    limit_check(LIMIT_LUA_MEMORY, 2 * limit_get(LIMIT_LUA_MEMORY), "Lua's memory", &why);
    error_set(&failure->error, "%snot enough memory: %s", failure->error.message, why.message);
}

bool vm_run(lua_State *L, lua_CFunction function, void *data, Limit time_limit, Failure *failure) {
    Vm *vm = vm_of(L);
    Failure found; // the caller's stays as it is on success
    *found.error.message = *found.traceback = '\0';
    found.usage = false;
    if (!lua_checkstack(L, 3)) {
        *failure = (Failure){.error = {"stack overflow"}};
        return false;
    }
    VmCall run = {
        .timing.stop = vm_set_stop_hook, .thread = L, .time_limit = time_limit, .failure = &found};
    VmCall *outer = vm->run;
    int top = lua_gettop(L);
    lua_pushcfunction(L, l_describe);
    lua_pushcfunction(L, l_call);
    Call call = {function, data};
    lua_pushlightuserdata(L, &call);

    vm->run = &run;
    vm->trail.thread = NULL;
    watchdog_begin(&run.timing, limit_get(time_limit));
    int status = lua_pcall(L, 1, 0, top + 1);
    watchdog_end(&run.timing);
    vm->run = outer;
    lua_settop(L, top);

    if (status == LUA_OK && !run.stopped) return true;
    if (!run.stopped) explain_status(&run, status);
    *failure = found;
    return false;
}

// Lua's manual asks for 100 objects visited for each KiB allocated. Its code visits 64 times the
// multiplier, which by default puts a whole collection in one frame. This makes it about 300.
enum { DEFAULT_STEP_MULTIPLIER = 100, STEP_MULTIPLIER = 4 };

void vm_collect(lua_State *L, size_t kib) {
    size_t owed = kib * (DEFAULT_STEP_MULTIPLIER / STEP_MULTIPLIER);
    const size_t most = INT_MAX >> 12; // Lua counts it in bytes, which may have 32 bits
    lua_gc(L, LUA_GCSTEP, (int)(owed < most ? owed : most));
}

static int l_open(lua_State *L) {
    lua_gc(L, LUA_GCINC, 0, STEP_MULTIPLIER, 0);
    heap_check_layout(L, &vm_of(L)->heap);
    vm_open_errors(L);
    vm_open_library(L);
    vm_open_require(L);
    vm_open_tables(L);
    vm_open_strings(L);
    vm_open_patterns(L);
    vm_open_random(L);
    vm_open_coroutines(L);
    vm_open_finalizers(L);
    return 0;
}

static void vm_free(Sandbox *sandbox) {
    Vm *vm = sandbox->vm;
    for (size_t i = 0; i < vm->path_count; i++) free(vm->paths[i]);
    free(vm->paths);
    pool_free(&vm->heap.pool);
    free(vm);
    sandbox->vm = NULL;
}

lua_State *vm_open(Sandbox *sandbox, Error *err) {
    Vm *vm = sandbox->vm = memory_zeroed(1, sizeof *vm);
    memset(sandbox->value_metatables, 0, sizeof sandbox->value_metatables);
    vm->heap = (Heap){.on_refusal = on_refusal, .data = vm};
    lua_State *L = lua_newstate(heap_allocate, &vm->heap);
    if (!L) {
        vm_free(sandbox);
        limit_check(LIMIT_LUA_MEMORY, 2 * limit_get(LIMIT_LUA_MEMORY), "Lua's memory", err);
        return NULL;
    }
    *(Sandbox **)lua_getextraspace(L) = sandbox;
    Failure failure;
    if (vm_run(L, l_open, NULL, LIMIT_LOAD_TIME, &failure)) return L;
    *err = failure.error;
    vm_close(L);
    return NULL;
}

void vm_close(lua_State *L) {
    if (!L) return;
    Sandbox *sandbox = sandbox_of(L);
    // With --trust, the debug library can set finalisers that do run now.
    Failure ignored;
    VmCall last = {.thread = L, .failure = &ignored};
    sandbox->vm->run = &last;
    lua_close(L);
    vm_free(sandbox);
}

size_t vm_memory(lua_State *L) { return vm_of(L)->heap.bytes; }
