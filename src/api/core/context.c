#include "api/core/context.h"

#include "api/core/objects.h"
#include "base/limits.h"
#include "cache/cache.h"
#include "gfx/gfx.h"
#include "lua/object.h"
#include "os/bundle.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

const char *const QUALITY_NAMES[] = {"high", "medium", "low", NULL};

static Caller caller_at(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "Sl", frame);
    return frame->source[0] == '@' ? (Caller){frame->source + 1, frame->currentline} : (Caller){0};
}

Caller context_caller(lua_State *L) {
    const int deepest = 200; // each level costs as much as all those before it
    Caller innermost = {0};
    lua_Debug frame;
    for (int level = 0; level < deepest && lua_getstack(L, level, &frame); level++) {
        Caller caller = caller_at(L, &frame);
        if (caller.file && !bundle_is_library(caller.file)) return caller;
        if (!innermost.file) innermost = caller;
    }
    return innermost;
}

bool context_called_by_library(lua_State *L) {
    lua_Debug frame;
    Caller caller = lua_getstack(L, 1, &frame) ? caller_at(L, &frame) : (Caller){0};
    return caller.file && bundle_is_library(caller.file);
}

int context_raise(lua_State *L, const char *function, const Error *err) {
    return luaL_error(L, "%s: %s", function, err->message);
}

int context_raise_located(lua_State *L, const Error *err) {
    lua_pushstring(L, err->message);
    return lua_error(L);
}

void context_warn(lua_State *L, const char *format, ...) {
    if (context_of(L)->quiet) return;
    Caller caller = context_caller(L);
    if (caller.file) fprintf(stderr, "%s:%d: ", caller.file, caller.line);
    fputs("warning: ", stderr);
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
}

void context_note_size(Context *context) {
    if (context->phase == PHASE_LOAD) context->read_size_while_loading = true;
    cache_note_size(context);
}

Path context_check_path(lua_State *L, int index, const char *function) {
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "%s: expected a path, got %s", function, object_type_name(L, index));
    size_t length;
    const char *name = lua_tolstring(L, index, &length);
    if (strlen(name) != length) luaL_error(L, "%s: a path cannot hold a zero byte", function);
    Context *context = context_of(L);
    Caller caller = context_caller(L);
    bool users = caller.file && !bundle_is_library(caller.file);
    Path folder = users ? path_folder(caller.file) : context->folder, found;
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
    Context *context = context_of(L);
    size_t kib = context->objects->unweighed_kib += bytes / 1024 + 1;
    if (kib >= collector_step_kib(context)) {
        context->objects->unweighed_kib = 0;
        lua_gc(L, LUA_GCSTEP, kib < INT_MAX ? (int)kib : INT_MAX);
    }
    if ((double)gfx_memory() + (double)bytes > limit_get(LIMIT_GPU_MEMORY))
        lua_gc(L, LUA_GCCOLLECT);
    objects_prune(context->objects);
}
