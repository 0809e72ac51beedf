// From a Lua error to "file:line: message", at a line that the user wrote.
#include "lua/vm_errors.h"

#include "base/memory.h"
#include "lua/library/vm_library.h"
#include "lua/library/vm_strings.h"
#include "lua/vm_state.h"
#include "os/bundle.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void vm_remember_path(lua_State *L, const char *path) {
    Vm *vm = vm_of(L);
    for (size_t i = 0; i < vm->path_count; i++)
        if (strcmp(vm->paths[i], path) == 0) return;
    vm->paths = memory_grow(vm->paths, vm->path_count, &vm->path_capacity, sizeof(char *));
    vm->paths[vm->path_count++] = memory_copy_text(path);
}

// Lua cuts a long path down to "..." and its end. Of files that end alike, prefer a running one.
static const char *find_full_path(lua_State *L, const char *shown) {
    lua_Debug frame;
    for (int level = 0; level < DEEPEST_LEVEL && lua_getstack(L, level, &frame); level++) {
        lua_getinfo(L, "S", &frame);
        if (frame.source[0] == '@' && strcmp(frame.short_src, shown) == 0) return frame.source + 1;
    }
    const Vm *vm = vm_of(L);
    const char *end = strncmp(shown, "...", 3) == 0 ? shown + 3 : NULL;
    for (size_t i = vm->path_count; i-- > 0;) {
        const char *path = vm->paths[i];
        if (strcmp(path, shown) == 0) return path;
        if (end && strlen(path) > strlen(end) && !strcmp(path + strlen(path) - strlen(end), end))
            return path;
    }
    return NULL;
}

typedef struct {
    Path file;
    long line;
    const char *rest; // NULL if the message starts with no place
} Origin;

// Such as a shader, or a part of a file, as in "toy.json (Buffer A)".
static bool names_file(Path shown) {
    if (file_exists(shown.text)) return true;
    char *part = strrchr(shown.text, '(');
    if (!part || part == shown.text) return false;
    part[-1] = '\0';
    return file_exists(shown.text);
}

static Origin find_origin(lua_State *L, const char *message) {
    Origin origin = {0};
    size_t first_line = strcspn(message, "\n");
    int tries = 0;
    for (size_t at = 1; at < first_line && at < sizeof origin.file.text && tries < 4; at++) {
        if (message[at] != ':' || !isdigit((unsigned char)message[at + 1])) continue;
        char *end;
        origin.line = strtol(message + at + 1, &end, 10);
        if (*end != ':') continue;
        tries++;
        memcpy(origin.file.text, message, at);
        origin.file.text[at] = '\0';
        const char *full = find_full_path(L, origin.file.text);
        if (!full && !names_file(origin.file)) continue;
        if (full) origin.file = path_from(full);
        origin.rest = end + 1 + (end[1] == ' ');
        break;
    }
    return origin;
}

static char trail_key; // in the registry: the error value that the Trail belongs to

// Made now, so that setting it later takes no memory.
void vm_open_errors(lua_State *L) {
    lua_pushboolean(L, false);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &trail_key);
}

// `error(message)` puts a place before the message.
static bool is_trails_error(lua_State *L, int index) {
    if (!vm_of(L)->trail.thread) return false;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &trail_key);
    bool same = lua_rawequal(L, -1, index) ||
                (lua_type(L, -1) == LUA_TSTRING && lua_type(L, index) == LUA_TSTRING &&
                 lua_rawlen(L, -1) && strstr(lua_tostring(L, index), lua_tostring(L, -1)));
    lua_pop(L, 1);
    return same;
}

// As blame_stack on `thread`, after the frames that the error at `index` has left behind.
static bool blame_with_trail(lua_State *L, int index, lua_State *thread, Failure *failure) {
    bool found = blame_stack(thread, failure);
    if (!is_trails_error(L, index)) return found;
    const Trail *trail = &vm_of(L)->trail;
    Failure joined = trail->frames;
    size_t first_line = strcspn(joined.traceback, "\n") + 1, used = strlen(joined.traceback);
    bool raised_anew = strncmp(joined.traceback, failure->traceback, first_line) == 0;
    if (!used || raised_anew) return found;
    size_t more = trail->thread == thread ? 0 : strlen(failure->traceback);
    if (used + more < sizeof joined.traceback) strncat(joined.traceback, failure->traceback, more);
    *failure = joined;
    return true;
}

void vm_note_frames(lua_State *L, lua_State *thread) {
    Failure frames;
    blame_with_trail(L, lua_gettop(L), thread, &frames);
    vm_of(L)->trail = (Trail){lua_isnil(L, -1) ? NULL : thread, frames};
    if (lua_isnil(L, -1)) return;
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &trail_key);
}

static int l_note_frames(lua_State *L) {
    vm_note_frames(L, L);
    return 1;
}

int vm_pcall_noting_frames(lua_State *L, int argument_count, int result_count) {
    int handler = lua_gettop(L) - argument_count;
    lua_pushcfunction(L, l_note_frames);
    lua_insert(L, handler);
    int status = lua_pcall(L, argument_count, result_count, handler);
    lua_remove(L, handler);
    return status;
}

void vm_locate_message(lua_State *L, lua_State *thread) {
    if (lua_type(L, -1) != LUA_TSTRING) return;
    Origin origin = find_origin(thread, lua_tostring(L, -1));
    Failure place;
    if ((origin.rest && !bundle_is_library(origin.file.text)) || !blame_stack(thread, &place))
        return;
    lua_pushfstring(L, "%s%s", place.error.message,
                    origin.rest ? origin.rest : lua_tostring(L, -1));
    lua_remove(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &trail_key);
}

static int l_error_text(lua_State *L) {
    if (luaL_callmeta(L, 1, "__tostring")) return 1;
    if (!lua_istable(L, 1)) {
        lua_pushfstring(L, "error(%s)", vm_push_text(L, 1, NULL));
        return 1;
    }
    lua_pushliteral(L, "message");
    lua_rawget(L, 1);
    return 1;
}

static const char *push_message(lua_State *L, int index) {
    lua_pushvalue(L, index);
    if (lua_isstring(L, -1)) return lua_tostring(L, -1);
    lua_pushcfunction(L, l_error_text);
    lua_insert(L, -2);
    if (lua_pcall(L, 1, 1, 0) == LUA_OK && lua_isstring(L, -1)) return lua_tostring(L, -1);
    return lua_pushfstring(L, "the error is a %s value", luaL_typename(L, index));
}

// What the sandbox withholds is nil, so that `if os then` works. This explains a use of it.
static void explain_withheld(const char *message, Error *err) {
    const char *nil = strstr(message, "a nil value (");
    char kind[16], name[16];
    if (!nil || sscanf(nil, "a nil value (%15s '%15[a-z]')", kind, name) != 2) return;
    bool is_dump = strcmp(kind, "field") == 0 && strcmp(name, "dump") == 0;
    if (is_dump || (strcmp(kind, "field") != 0 && vm_is_withheld(name)))
        error_set(err, "%s: the sandbox refuses '%s%s' (--trust allows it)", err->message,
                  is_dump ? "string." : "", name);
}

// `return library.call()` leaves no frame of the user's, but their file can still be named.
static bool blame_tail_call(lua_State *L, Failure *failure) {
    bool found = false;
    lua_Debug frame;
    for (int level = 0; !found && level < DEEPEST_LEVEL && lua_getstack(L, level, &frame); level++)
        found = lua_getinfo(L, "t", &frame) && frame.istailcall;
    const Vm *vm = vm_of(L);
    if (!found || !vm->path_count || bundle_is_library(vm->paths[0])) return false;
    error_set(&failure->error, "%s:1: in a call after a 'return': ", vm->paths[0]);
    return true;
}

void vm_describe_error(lua_State *L, int index, Failure *failure) {
    int top = lua_gettop(L);
    index = lua_absindex(L, index);
    const char *message = push_message(L, index);
    if (vm_must_stop(L) && vm_of(L)->run->stopped) { // in the value's __tostring
        *failure = *vm_of(L)->run->failure;
        lua_settop(L, top);
        return;
    }
    Origin origin = find_origin(L, message);
    bool has_user_frame = blame_with_trail(L, index, L, failure) || blame_tail_call(L, failure);
    Error *err = &failure->error;
    failure->usage = false;
    if (!origin.rest)
        error_set(err, "%s%s", err->message, message);
    else if (!has_user_frame || !bundle_is_library(origin.file.text))
        error_set(err, "%s:%ld: %s", origin.file.text, origin.line, origin.rest);
    else
        error_set(err, "%s%s (in %s:%ld)", err->message, origin.rest,
                  origin.file.text + strlen(bundle_path("scripts/").text), origin.line);
    if (!sandbox_of(L)->trust) explain_withheld(message, err);
    lua_settop(L, top);
}
