// One call of a builder: what it read on the way, and what it returned.
#pragma once

#include "base/buffer.h"

#include <lua.h>
#include <stdint.h>

typedef enum { READ_FILE, READ_PARAM, READ_PARAM_NAMES, READ_SIZE, READ_ENTRY } ReadKind;

typedef struct {
    ReadKind kind;
    char *name;     // of a file or a parameter
    uint64_t value; // a hash of what was seen, or the key of a builder that this one called
} Read;

typedef struct {
    uint64_t key;
    bool used; // since the last sweep
    Read *reads;
    size_t read_count, read_capacity;
    Buffer bytes;
    struct Held *held; // the meshes, textures, rigs and sounds that `bytes` refers to
    size_t held_count, held_capacity;
} CacheEntry;

void entry_free(CacheEntry *entry);
// False once there are too many to keep track of.
bool entry_add_read(CacheEntry *entry, ReadKind kind, const char *name, uint64_t value);

bool entry_has_textures(const CacheEntry *entry);

// Takes the table on top as the results, or raises. `name` is for the error.
void entry_pack(lua_State *L, CacheEntry *entry, const char *name);
void entry_unpack(lua_State *L, CacheEntry *entry); // pushes a copy of that table
