// Reads what lua_dump writes, as laid out in Lua 5.4's ldump.c. The bytes are Lua's own, never a
// script's.
#include "cache/bytecode.h"

#include "base/hash.h"
#include "base/memory.h"
#include "lua/weak.h"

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
    const unsigned char *at, *end;
    Bytecode *bytecode;
    lua_Integer string_count;
} DumpReader;

static void refuse(lua_State *L) {
    luaL_error(L, "this Lua compiles to a format that fx.cache cannot read; rainbox needs Lua 5.4");
}

static const unsigned char *read_bytes(DumpReader *reader, size_t size) {
    if (size > (size_t)(reader->end - reader->at)) refuse(reader->L);
    reader->at += size;
    return reader->at - size;
}

// Seven bits a byte, highest first; the last byte has its top bit set.
static size_t read_size(DumpReader *reader) {
    size_t size = 0, byte;
    do {
        byte = *read_bytes(reader, 1);
        size = size << 7 | (byte & 0x7F);
    } while (!(byte & 0x80));
    return size;
}

static const unsigned char *read_hashed(DumpReader *reader, size_t size) {
    const unsigned char *start = read_bytes(reader, size);
    reader->bytecode->hash = hash_bytes(reader->bytecode->hash, start, size);
    return start;
}

static void read_constants(DumpReader *reader) {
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
static void read_function(DumpReader *reader, int globals, bool nested) {
    for (int i = 0; i < 3; i++) read_size(reader); // no source; its first and last line
    read_hashed(reader, 3);                        // parameters, varargs and registers
    size_t instructions = read_size(reader);
    const unsigned char *code = read_hashed(reader, instructions * sizeof(uint32_t));
    read_constants(reader);

    // Where the outermost function found its upvalues does not matter: only their values do.
    size_t upvalues = read_size(reader);
    int own_globals = nested ? -1 : globals;
    for (size_t i = 0; i < upvalues; i++) {
        const unsigned char *upvalue = read_bytes(reader, 3);
        if (!nested) continue;
        reader->bytecode->hash = hash_bytes(reader->bytecode->hash, upvalue, 2);
        bool is_local = upvalue[0];
        if (!is_local && upvalue[1] == globals) own_globals = (int)i;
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

static void read_dump(lua_State *L, int globals, Bytecode *bytecode) {
    Dump dump = {.started = false};
    lua_dump(L, add_to_dump, &dump, true);
    luaL_pushresult(&dump.buffer);
    size_t size;
    const unsigned char *start = (const unsigned char *)lua_tolstring(L, -1, &size);
    lua_newtable(L);
    *bytecode = (Bytecode){0};
    DumpReader reader = {L, start, start + size, bytecode, 0};
    if (read_bytes(&reader, HEADER_SIZE)[VERSION_AT] != VERSION) refuse(L);
    read_function(&reader, globals, false);
    if (reader.at != reader.end) refuse(L);
    lua_remove(L, -2);
}

typedef struct {
    Bytecode bytecode;
    int globals;
} Known; // its user value is the list of strings

static char known_key; // in the registry, with weak keys: a function to its Known

// Builders share most of the functions that they reach, and a function's code never changes.
void bytecode_read(lua_State *L, int globals, Bytecode *bytecode) {
    int function = lua_gettop(L), all = function + 1;
    lua_rawgetp(L, LUA_REGISTRYINDEX, &known_key);
    lua_pushvalue(L, function);
    lua_rawget(L, all);
    Known *known = lua_touserdata(L, -1);
    if (!known || known->globals != globals) {
        known = lua_newuserdatauv(L, sizeof *known, 1);
        known->globals = globals;
        lua_pushvalue(L, function);
        read_dump(L, globals, &known->bytecode);
        lua_setiuservalue(L, -3, 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, all);
    }
    *bytecode = known->bytecode;
    lua_getiuservalue(L, -1, 1);
    lua_replace(L, all);
    lua_settop(L, all);
}

static void check_format(lua_State *L) {
    static const struct {
        const char *code;
        bool globals_escape, same_as_previous;
    } samples[] = {
        {"return name, 0.5, 1 << 40", false, false},
        {"\n\nreturn name, 0.5, 1 << 40", false, true},
        {"return name, 0.25, 1 << 40", false, false},
        {"return name, 0.25, 1 << 41", false, false},
        {"local a = 1 return function() a = a + 1 return name end", false, false},
        {"local a = 1 return function() return a, name, _ENV end", true, false},
        {"_ENV = name", true, false},
    };
    uint64_t previous = 0;
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        Bytecode bytecode;
        if (luaL_loadstring(L, samples[i].code) != LUA_OK) lua_error(L);
        read_dump(L, 0, &bytecode);
        if (lua_rawgeti(L, -1, 1) != LUA_TSTRING || strcmp(lua_tostring(L, -1), "name") != 0 ||
            bytecode.globals_escape != samples[i].globals_escape ||
            (bytecode.hash == previous) != samples[i].same_as_previous)
            refuse(L);
        previous = bytecode.hash;
        lua_pop(L, 3);
    }
}

void bytecode_open(lua_State *L) {
    check_format(L);
    lua_newtable(L);
    weak_set_mode(L, "k");
    lua_rawsetp(L, LUA_REGISTRYINDEX, &known_key);
}
