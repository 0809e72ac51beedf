#include "api/core/context.h"

#include "base/limits.h"
#include "gfx/gfx.h"
#include "lua/object.h"
#include "lua/vm.h"
#include "os/bundle.h"
#include "os/transcript.h"

#include <stdio.h>
#include <string.h>

static void note_print(lua_State *L) { context_reading(L, READS_ANYTHING); }

void context_init(Context *context) {
    Sandbox *sandbox = &context->sandbox;
    sandbox->files = context->files;
    sandbox->trust = context->settings.access.trust;
    sandbox->seed = context->settings.seed;
    sandbox->on_print = note_print;
    sandbox->host = context;
}

void context_end_callback(Context *context) {
    open_passes_close(&context->passes);
    doubts_report(&context->doubts, context->phase >= PHASE_DRAW,
                  context->sandbox.quiet || context->frame.blind);
    CameraChoice *cameras = &context->cameras;
    if (context->phase == PHASE_LOAD) cameras->made_while_loading = cameras->made;
    cameras->made = cameras->made_while_loading;
}

void context_free(Context *context) {
    open_passes_free(&context->passes);
    kept_free(&context->kept);
    followers_free(&context->followers);
    doubts_free(&context->doubts);
    voices_free(&context->voices);
    texture_release(context->hearing.spectrum);
    params_free(&context->params);
    overrides_free(&context->overrides);
    disk_view_destroy(context->files);
}

int context_raise(lua_State *L, const char *function, const Error *err) {
    return luaL_error(L, "%s: %s", function, err->message);
}

int context_raise_located(lua_State *L, const Error *err) {
    lua_pushstring(L, err->message);
    return lua_error(L);
}

void context_warn(lua_State *L, const char *format, ...) {
    if (context_of(L)->sandbox.quiet) return;
    Caller caller = context_caller(L);
    if (caller.file) transcript_warn("%s:%d: ", caller.file, caller.line);
    Error warning;
    va_list args;
    va_start(args, format);
    vsnprintf(warning.message, sizeof warning.message, format, args);
    va_end(args);
    transcript_warn("warning: %s\n", warning.message);
}

const Settings *context_learn_size(lua_State *L) {
    Context *context = context_reading(L, READS_SIZE);
    if (context->phase == PHASE_LOAD) context->read_size_while_loading = true;
    return &context->settings;
}

Path context_check_path(lua_State *L, int index, const char *function) {
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "%s: expected a path, got %s", function, object_type_name(L, index));
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    if (strlen(name) != length) luaL_error(L, "%s: a path cannot hold a zero byte", function);
    Context *context = context_reading(L, READS_FILES);
    Caller caller = context_caller(L);
    bool users = caller.file && !bundle_is_library(caller.file);
    Path folder = users ? path_folder(caller.file) : path_from(context->sandbox.folder), found;
    Error err;
    if (!disk_view_find(context->files, folder.text, name, &found, &err))
        context_raise(L, function, &err);
    return found;
}

// A step of a few MiB is a whole collection, so it waits until there may be much to free. Most of
// what a load makes is kept.
static size_t collector_step_kib(const Context *context) {
    return context->phase == PHASE_LOAD ? 32 << 10 : gfx_memory() / 1024 / 4;
}

void context_weigh(lua_State *L, size_t bytes) {
    Context *context = context_reading(L, READS_FIXED);
    size_t kib = context->unweighed_kib += bytes / 1024 + 1;
    if (kib >= collector_step_kib(context)) {
        context->unweighed_kib = 0;
        vm_collect(L, kib);
    }
    if ((double)gfx_memory() + (double)bytes > limit_get(LIMIT_GPU_MEMORY))
        lua_gc(L, LUA_GCCOLLECT);
    followers_prune(&context->followers);
}
