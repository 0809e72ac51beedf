// Reads what lua_dump writes, as laid out in Lua 5.4's ldump.c. The bytes are Lua's own, never a
// script's.
#include "cache/bytecode.h"

#include "base/hash.h"

#include <lauxlib.h>
#include <string.h>

enum {
    VERSION_AT = 4,
    VERSION = 0x54,
    HEADER_SIZE = 16 + sizeof(lua_Integer) + sizeof(lua_Number), // with the count of upvalues
    TAG_INTEGER = LUA_TNUMBER,
    TAG_FLOAT = LUA_TNUMBER | 16,
    TAG_SHORT_STRING = LUA_TSTRING,
    TAG_LONG_STRING = LUA_TSTRING | 16,
    OP_GETUPVAL = 9,
    OP_SETUPVAL = 10,
    DEBUG_LISTS = 4, // each is empty once stripped
};

typedef struct {
    lua_State *L;
    const unsigned char *at;
    Bytecode *bytecode;
    lua_Integer string_count;
} Reader;

// Seven bits a byte, highest first; the last byte has its top bit set.
static size_t read_size(Reader *reader) {
    size_t size = 0;
    do size = size << 7 | (*reader->at & 0x7F);
    while (!(*reader->at++ & 0x80));
    return size;
}

static const unsigned char *read_hashed(Reader *reader, size_t size) {
    const unsigned char *start = reader->at;
    reader->bytecode->hash = hash_bytes(reader->bytecode->hash, start, size);
    reader->at += size;
    return start;
}

static void read_constants(Reader *reader) {
    for (size_t count = read_size(reader); count > 0; count--) {
        int tag = *read_hashed(reader, 1);
        if (tag == TAG_INTEGER || tag == TAG_FLOAT)
            read_hashed(reader, tag == TAG_FLOAT ? sizeof(lua_Number) : sizeof(lua_Integer));
        if (tag != TAG_SHORT_STRING && tag != TAG_LONG_STRING) continue;
        size_t length = read_size(reader) - 1;
        lua_pushlstring(reader->L, (const char *)read_hashed(reader, length), length);
        lua_rawseti(reader->L, -2, ++reader->string_count);
    }
}

static bool uses_as_value(const unsigned char *code, size_t count, int upvalue) {
    for (size_t i = 0; i < count; i++) {
        uint32_t instruction;
        memcpy(&instruction, code + i * sizeof instruction, sizeof instruction);
        uint32_t operation = instruction & 0x7F;
        if (operation != OP_GETUPVAL && operation != OP_SETUPVAL) continue;
        if ((int)(instruction >> 16 & 0xFF) == upvalue) return true;
    }
    return false;
}

// For a nested function, `globals` is the upvalue of the one around it.
static void read_function(Reader *reader, int globals, bool nested) {
    for (int i = 0; i < 3; i++) read_size(reader); // no source; its first and last line
    read_hashed(reader, 3);                        // parameters, varargs and registers
    size_t instructions = read_size(reader);
    const unsigned char *code = read_hashed(reader, instructions * sizeof(uint32_t));
    read_constants(reader);

    // Where the outermost function found its upvalues does not matter: only their values do.
    size_t upvalues = read_size(reader);
    int own_globals = nested ? -1 : globals;
    for (size_t i = 0; i < upvalues; i++, reader->at += 3) {
        if (!nested) continue;
        reader->bytecode->hash = hash_bytes(reader->bytecode->hash, reader->at, 2);
        bool is_local = reader->at[0];
        if (!is_local && reader->at[1] == globals) own_globals = (int)i;
    }
    reader->bytecode->globals_escape |= uses_as_value(code, instructions, own_globals);

    size_t functions = read_size(reader);
    reader->bytecode->hash = hash_number(reader->bytecode->hash, functions);
    for (; functions > 0; functions--) read_function(reader, own_globals, true);
    for (int i = 0; i < DEBUG_LISTS; i++) read_size(reader);
}

typedef struct {
    luaL_Buffer buffer;
    bool started;
} Dump;

// The buffer starts late, because lua_dump wants the function on top of the stack.
static int add_to_dump(lua_State *L, const void *bytes, size_t size, void *data) {
    Dump *dump = data;
    if (!dump->started) luaL_buffinit(L, &dump->buffer);
    dump->started = true;
    luaL_addlstring(&dump->buffer, bytes, size);
    return 0;
}

bool bytecode_read(lua_State *L, int globals, Bytecode *bytecode) {
    Dump dump = {.started = false};
    lua_dump(L, add_to_dump, &dump, true);
    luaL_pushresult(&dump.buffer);
    size_t size;
    const unsigned char *start = (const unsigned char *)lua_tolstring(L, -1, &size);
    lua_newtable(L);
    *bytecode = (Bytecode){0};
    Reader reader = {L, start + HEADER_SIZE, bytecode, 0};
    if (start[VERSION_AT] == VERSION) read_function(&reader, globals, false);
    lua_remove(L, -2);
    return reader.at == start + size;
}
