#include "lua/blame.h"

#include "os/bundle.h"

#include <stdio.h>
#include <string.h>

enum { MAX_FRAMES = 20 };

static void add_frame(Failure *failure, const lua_Debug *frame) {
    char function[128] = "the main chunk";
    if (frame->name)
        snprintf(function, sizeof function, "function '%s'", frame->name);
    else if (frame->linedefined > 0)
        snprintf(function, sizeof function, "the function at line %d", frame->linedefined);
    size_t used = strlen(failure->traceback), room = sizeof failure->traceback - used;
    int length = snprintf(failure->traceback + used, room, "%s:%d: in %s\n", frame->source + 1,
                          frame->currentline, function);
    if ((size_t)length >= room) failure->traceback[used] = '\0';
}

bool blame_stack(lua_State *L, Failure *failure) {
    *failure->error.message = *failure->traceback = '\0';
    int frames = 0;
    lua_Debug frame;
    for (int level = 0; level < DEEPEST_LEVEL && frames < MAX_FRAMES; level++) {
        if (!lua_getstack(L, level, &frame)) break;
        lua_getinfo(L, "Sln", &frame);
        if (frame.source[0] != '@' || frame.currentline <= 0) continue;
        bool is_users = !bundle_is_library(frame.source + 1);
        if (is_users ? frames == 0 : !*failure->error.message)
            error_set(&failure->error, "%s:%d: ", frame.source + 1, frame.currentline);
        if (!is_users) continue;
        add_frame(failure, &frame);
        frames++;
    }
    return frames > 0;
}

static Caller caller_at(lua_State *L, lua_Debug *frame) {
    lua_getinfo(L, "Sl", frame);
    return frame->source[0] == '@' ? (Caller){frame->source + 1, frame->currentline} : (Caller){0};
}

Caller blame_caller(lua_State *L) {
    Caller innermost = {0};
    lua_Debug frame;
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(L, level, &frame); level++) {
        Caller caller = caller_at(L, &frame);
        if (caller.file && !bundle_is_library(caller.file)) return caller;
        if (!innermost.file) innermost = caller;
    }
    return innermost;
}

bool blame_called_by_library(lua_State *L) {
    lua_Debug frame;
    Caller caller = lua_getstack(L, 1, &frame) ? caller_at(L, &frame) : (Caller){0};
    return caller.file && bundle_is_library(caller.file);
}
