// Loading a Lua file. A reload reads mostly the same text as the load before, so what it compiled
// to is remembered. That bytecode is Lua's own, and never leaves the process.
#include "lua/library/vm_chunks.h"

#include "base/memory.h"
#include "lua/library/vm_library.h"
#include "lua/object.h"
#include "lua/syntax_error.h"
#include "lua/vm_errors.h"
#include "lua/vm_state.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REMEMBERED = 256, LARGEST_REMEMBERED = 256 << 10 }; // files; bytes of text

typedef struct {
    char *name;
    Buffer text, bytecode;
} Compiled;

static Compiled remembered[MAX_REMEMBERED];

// The file's place, or else the oldest one, emptied.
static Compiled *find_place(const char *name) {
    static size_t oldest;
    for (size_t i = 0; i < MAX_REMEMBERED && remembered[i].name; i++)
        if (strcmp(remembered[i].name, name) == 0) return &remembered[i];
    Compiled *place = &remembered[oldest++ % MAX_REMEMBERED];
    free(place->name);
    place->name = memory_copy_text(name);
    buffer_free(&place->bytecode);
    return place;
}

static int add_bytecode(lua_State *L, const void *bytes, size_t size, void *buffer) {
    (void)L;
    buffer_add(buffer, bytes, size);
    return 0;
}

static int compile(lua_State *L, const char *text, size_t size, const char *name) {
    if (size > LARGEST_REMEMBERED) return vm_compile(L, text, size, name);
    Compiled *known = find_place(name);
    if (known->bytecode.size && known->text.size == size &&
        memcmp(buffer_text(&known->text), text, size) == 0)
        return luaL_loadbufferx(L, known->bytecode.data, known->bytecode.size, name, "b");

    int status = vm_compile(L, text, size, name);
    if (status != LUA_OK) return status;
    buffer_free(&known->text);
    buffer_free(&known->bytecode);
    buffer_add(&known->text, text, size);
    lua_dump(L, add_bytecode, &known->bytecode, false);
    if (known->text.failed || known->bytecode.failed) buffer_free(&known->bytecode);
    return LUA_OK;
}

void vm_load_file(lua_State *L, const char *path) {
    vm_remember_path(L, path);
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    Buffer *text = object_new_buffer(L);
    Error err;
    if (!file_read_text(path, (size_t)limit_get(LIMIT_LUA_MEMORY), text, &err))
        luaL_error(L, "%s", err.message);
    // The newline of a #! line stays, so that lines keep their numbers.
    size_t skipped = text->data[0] == '#' ? strcspn(text->data, "\r\n") : 0;
    const char *code = text->data + skipped;
    if (*code == LUA_SIGNATURE[0] && !sandbox_of(L)->trust) {
        lua_pushfstring(L, "%s:1: the sandbox refuses bytecode (--trust allows it)", path);
        lua_error(L);
    }
    int status = compile(L, code, text->size - skipped, chunk_name);
    if (status == LUA_ERRSYNTAX) syntax_error_explain(L, path, code, text->size - skipped);
    buffer_free(text);
    if (status != LUA_OK) lua_error(L);
    lua_replace(L, -3);
    lua_pop(L, 1);
}
