// Each object gets a record, and a run of slots in one Lua list: the object, its metatable, and
// then its pairs, upvalues or user values. The list keeps them all alive, so an address stands for
// one object, and a hash of addresses tells whether an object has changed.
#include "scene/heap_copy.h"

#include "api/core/class.h"
#include "api/core/state.h"
#include "api/gfx/texture.h"
#include "api/gfx/uniforms.h"
#include "base/hash.h"
#include "base/memory.h"
#include "lua/drain.h"
#include "lua/object.h"
#include "scene/uniforms_copy.h"

#include <stdlib.h>
#include <string.h>

enum { SLOT_BYTES = 24, OBJECT_BYTES = 64, ENTRY_BYTES = 20 }; // what Lua takes, roughly

typedef struct {
    lua_Integer first, count; // slots
    uint64_t hash;
    size_t body; // where a plain userdata's bytes start in `bodies`
    UniformsCopy *uniforms;
} Record;

typedef struct {
    Texture *texture, *pixels;
} SavedTexture;

typedef struct {
    const void **items;
    size_t count, size; // a power of 2
} AddressSet;

struct HeapCopy {
    lua_State *L;
    Buffer records, bodies, textures;
    AddressSet seen; // objects and textures; only a base keeps it
    TextureSet passed_over;
    lua_Integer slot_count;
    size_t bytes; // but for the textures
};

static char lists_key; // in the registry: a copy's address to its list

bool texture_set_has(const TextureSet *set, const Texture *texture) {
    for (size_t i = 0; set && i < set->count; i++)
        if (set->items[i] == texture) return true;
    return false;
}

void texture_set_add(TextureSet *set, Texture *texture) {
    if (texture_set_has(set, texture)) return;
    set->items =
        (Texture **)memory_grow((void *)set->items, set->count, &set->capacity, sizeof(Texture *));
    set->items[set->count++] = texture_retain(texture);
}

void texture_set_free(TextureSet *set) {
    for (size_t i = 0; i < set->count; i++) texture_release(set->items[i]);
    free((void *)set->items);
    *set = (TextureSet){0};
}

static inline uint64_t scramble(uint64_t word) {
    const uint64_t golden = 0x9E3779B97F4A7C15U; // 2^64 over the golden ratio
    word = (word ^ word >> 32) * golden;
    word = (word ^ word >> 29) * golden;
    return word ^ word >> 32;
}

static const void **find_address(const AddressSet *set, const void *address) {
    for (size_t i = (size_t)scramble((uintptr_t)address);; i++) {
        const void **place = &set->items[i & (set->size - 1)];
        if (!*place || *place == address) return place;
    }
}

// Returns whether it is new.
static bool add_address(lua_State *L, AddressSet *set, const void *address) {
    if (2 * set->count >= set->size) {
        AddressSet larger = {.count = set->count, .size = set->size ? 4 * set->size : 256};
        larger.items = (const void **)calloc(larger.size, sizeof(void *));
        if (!larger.items) return luaL_error(L, "out of memory");
        for (size_t i = 0; i < set->size; i++)
            if (set->items[i]) *find_address(&larger, set->items[i]) = set->items[i];
        free((void *)set->items);
        *set = larger;
    }
    const void **place = find_address(set, address);
    if (*place) return false;
    *place = address;
    set->count++;
    return true;
}

static Record *records_of(const HeapCopy *copy, size_t *count) {
    *count = copy->records.size / sizeof(Record);
    return (void *)copy->records.data;
}

static SavedTexture *textures_of(const HeapCopy *copy, size_t *count) {
    *count = copy->textures.size / sizeof(SavedTexture);
    return (void *)copy->textures.data;
}

static void push_list(const HeapCopy *copy) {
    lua_rawgetp(copy->L, LUA_REGISTRYINDEX, &lists_key);
    lua_rawgetp(copy->L, -1, copy);
    lua_remove(copy->L, -2);
}

HeapCopy *heap_copy_create(lua_State *L) {
    HeapCopy *copy = memory_zeroed(1, sizeof *copy);
    copy->L = L;
    return copy;
}

void heap_copy_destroy(HeapCopy *copy) {
    if (!copy) return;
    lua_State *L = copy->L;
    int top = lua_gettop(L);
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &lists_key) == LUA_TTABLE &&
        lua_rawgetp(L, -1, copy) == LUA_TTABLE) {
        lua_pushnil(L);
        lua_rawsetp(L, top + 1, copy); // takes no memory
    }
    lua_settop(L, top);
    size_t count;
    Record *records = records_of(copy, &count);
    for (size_t i = 0; i < count; i++) uniforms_copy_destroy(records[i].uniforms);
    SavedTexture *textures = textures_of(copy, &count);
    for (size_t i = 0; i < count; i++) {
        texture_release(textures[i].texture);
        texture_release(textures[i].pixels);
    }
    buffer_free(&copy->records);
    buffer_free(&copy->bodies);
    buffer_free(&copy->textures);
    free((void *)copy->seen.items);
    texture_set_free(&copy->passed_over);
    free(copy);
}

void heap_copy_pass_over(HeapCopy *copy, const TextureSet *more) {
    for (size_t i = 0; i < more->count; i++) texture_set_add(&copy->passed_over, more->items[i]);
}

const TextureSet *heap_copy_passed_over(const HeapCopy *copy) { return &copy->passed_over; }

static bool same_pixels(const Texture *a, const Texture *b) {
    const Texture *depth = texture_depth(a), *other = texture_depth(b);
    return texture_content_id(a) == texture_content_id(b) &&
           (depth && other ? same_pixels(depth, other) : depth == other);
}

static bool holds_pixels(const HeapCopy *copy, const Texture *pixels) {
    size_t count = 0;
    const SavedTexture *textures = copy ? textures_of(copy, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        if (same_pixels(textures[i].pixels, pixels)) return true;
    return false;
}

size_t heap_copy_bytes(const HeapCopy *copy, const HeapCopy *beside) {
    size_t count, bytes = copy->bytes;
    const SavedTexture *textures = textures_of(copy, &count);
    for (size_t i = 0; i < count; i++)
        if (!holds_pixels(beside, textures[i].pixels))
            bytes += texture_bytes(texture_desc(textures[i].pixels));
    return bytes;
}

// Telling whether an object has changed

static bool has_metafield(lua_State *L, int index, const char *name) {
    if (luaL_getmetafield(L, index, name) == LUA_TNIL) return false;
    lua_pop(L, 1);
    return true;
}

// The size of a userdata whose bytes are all there is to it, or else 0.
static size_t plain_size(lua_State *L, int object) {
    return has_metafield(L, object, "__gc") ? 0 : lua_rawlen(L, object);
}

static inline uint64_t hash_value(lua_State *L, int index) {
    uint64_t word = 0;
    int type = lua_type(L, index);
    if (type == LUA_TBOOLEAN) {
        word = (uint64_t)lua_toboolean(L, index);
    } else if (type != LUA_TNUMBER) {
        word = (uintptr_t)lua_topointer(L, index);
    } else if (lua_isinteger(L, index)) {
        word = (uint64_t)lua_tointeger(L, index);
        type = LUA_NUMTYPES;
    } else {
        memcpy(&word, &(lua_Number){lua_tonumber(L, index)}, sizeof word);
    }
    return scramble(scramble(word) + (uint64_t)type);
}

// Pushes a function's upvalue or a userdata's user value, if it has that many.
static bool push_part(lua_State *L, int object, int number) {
    if (lua_isfunction(L, object)) return lua_getupvalue(L, object, number) != NULL;
    if (lua_getiuservalue(L, object, number) != LUA_TNONE) return true;
    lua_pop(L, 1);
    return false;
}

// The object is on top.
static uint64_t hash_contents(lua_State *L) {
    int object = lua_gettop(L), type = lua_type(L, object);
    uint64_t hash = 0;
    if (type == LUA_TTABLE) {
        drain_forget(L, object);
        if (lua_getmetatable(L, object)) hash = hash_value(L, -1);
        lua_settop(L, object);
        for (lua_pushnil(L); lua_next(L, object); lua_settop(L, object + 1))
            hash += scramble(hash_value(L, object + 1) + 3 * hash_value(L, object + 2));
        return hash;
    }
    for (int i = 1; push_part(L, object, i); i++, lua_pop(L, 1))
        hash = scramble(hash + hash_value(L, -1));
    if (type != LUA_TUSERDATA || !object_has_header(L, object)) return hash;
    const Uniforms *uniforms = uniforms_test(L, object);
    return uniforms ? uniforms->stamp
                    : hash_bytes(hash, lua_touserdata(L, object), plain_size(L, object));
}

// Taking

typedef struct {
    lua_State *L;
    HeapCopy *copy;
    const HeapCopyDesc *desc;
    const KeptList *kept;
    int list, queue; // stack indices
    lua_Integer queued;
    Error *obstacle;
    bool blocked;
} Taker;

static bool is_new(Taker *taker, const void *address) {
    const HeapCopy *base = taker->desc->base;
    return !(base && *find_address(&base->seen, address)) &&
           add_address(taker->L, &taker->copy->seen, address);
}

static bool written_in(const Texture *texture, ContentSpan span) {
    uint64_t id = texture_content_id(texture);
    return id > span.after && id <= span.last;
}

static bool passes_over(const Taker *taker, const Texture *texture) {
    for (size_t i = 0; i < taker->kept->count; i++) {
        const Texture *kept = taker->kept->items[i].texture;
        if (kept == texture || (kept && texture_depth(kept) == texture)) return false;
    }
    return written_in(texture, taker->desc->passed_over) &&
           !texture_set_has(taker->desc->needed, texture);
}

static void save_texture(Taker *taker, Texture *texture) {
    HeapCopy *copy = taker->copy;
    if (passes_over(taker, texture)) {
        texture_set_add(&copy->passed_over, texture);
        return;
    }
    SavedTexture *saved = buffer_extend(&copy->textures, sizeof *saved);
    if (!saved) return;
    *saved = (SavedTexture){texture_retain(texture), texture_copy(texture)};
}

static void meet_texture(void *taker, Texture *texture) {
    if (texture && is_new(taker, texture)) save_texture(taker, texture);
}

static void block(Taker *taker, const lua_Debug *place, const char *what) {
    if (taker->blocked) return;
    taker->blocked = true;
    error_set(taker->obstacle, "%s", what);
    if (place->source && place->source[0] == '@')
        error_prefix(taker->obstacle, "%s:%d: ", place->source + 1, place->linedefined);
}

static void meet_coroutine(Taker *taker, lua_State *thread) {
    int status = lua_status(thread);
    bool unstarted = status == LUA_OK && lua_gettop(thread) > 0;
    if (thread == taker->L || (status != LUA_YIELD && !unstarted)) return;
    lua_Debug place = {0}, frame;
    if (unstarted && lua_checkstack(thread, 1)) {
        lua_pushvalue(thread, 1);
        lua_getinfo(thread, ">S", &place);
    }
    for (int level = 0; !unstarted && lua_getstack(thread, level, &frame); level++)
        if (lua_getinfo(thread, "S", &frame) && frame.source[0] == '@') place = frame;
    block(taker, &place,
          "a coroutine's place cannot be kept: a save starts it again, and then the replay differs "
          "from the run. Keep the sequence's step and its timer in fx.state instead");
}

// Queues the value on top if it is a new object.
static void meet(Taker *taker) {
    lua_State *L = taker->L;
    int type = lua_type(L, -1);
    if (type == LUA_TTHREAD) meet_coroutine(taker, lua_tothread(L, -1));
    if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TUSERDATA) return;
    if (taker->desc->state_only && class_name(L, -1)) return;
    if (!is_new(taker, lua_topointer(L, -1))) return;
    lua_pushvalue(L, -1);
    lua_rawseti(L, taker->queue, ++taker->queued);
}

// Takes the value on top.
static void add_slot(Taker *taker) {
    meet(taker);
    lua_rawseti(taker->L, taker->list, ++taker->copy->slot_count);
}

static void add_metatable(Taker *taker, int object) {
    lua_State *L = taker->L;
    if (!lua_istable(L, object) || !lua_getmetatable(L, object)) {
        lua_pushboolean(L, false);
    } else if (luaL_getmetafield(L, object, "__gc") != LUA_TNIL) {
        lua_Debug place = {0};
        if (lua_isfunction(L, -1))
            lua_getinfo(L, ">S", &place);
        else
            lua_pop(L, 1);
        block(taker, &place, "a checkpoint would keep this __gc from running. Call it yourself");
    }
    add_slot(taker);
}

static void add_userdata(Taker *taker, int object, Record *record) {
    lua_State *L = taker->L;
    HeapCopy *copy = taker->copy;
    if (!object_has_header(L, object)) return;
    const Sampler *sampler = sampler_test(L, object);
    const Uniforms *uniforms = uniforms_test(L, object);
    meet_texture(taker, sampler ? sampler->texture : texture_test(L, object));
    if (uniforms) {
        record->uniforms = uniforms_copy_create(uniforms, meet_texture, taker, &copy->bytes);
        if (!record->uniforms) luaL_error(L, "out of memory");
    }
    record->body = copy->bodies.size;
    buffer_add(&copy->bodies, lua_touserdata(L, object), plain_size(L, object));
    copy->bytes += 2 * lua_rawlen(L, object);
}

// Of the object on top.
static void add_record(Taker *taker, uint64_t hash) {
    lua_State *L = taker->L;
    HeapCopy *copy = taker->copy;
    int object = lua_gettop(L);
    Record *record = buffer_extend(&copy->records, sizeof *record);
    if (!record) return;
    *record = (Record){.first = copy->slot_count + 1, .hash = hash};
    lua_pushvalue(L, object);
    add_slot(taker);
    add_metatable(taker, object);
    if (lua_istable(L, object)) {
        for (lua_pushnil(L); lua_next(L, object);) {
            add_slot(taker);
            lua_pushvalue(L, -1);
            add_slot(taker);
        }
    } else {
        for (int i = 1; push_part(L, object, i); i++) add_slot(taker);
        if (lua_isuserdata(L, object)) add_userdata(taker, object, record);
    }
    record->count = copy->slot_count + 1 - record->first;
    copy->bytes +=
        sizeof *record + OBJECT_BYTES + (size_t)record->count * (SLOT_BYTES + ENTRY_BYTES);
}

static void add_changes(Taker *taker, const HeapCopy *base) {
    lua_State *L = taker->L;
    push_list(base);
    size_t count;
    const Record *records = records_of(base, &count);
    for (size_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, records[i].first);
        uint64_t hash = hash_contents(L);
        if (hash != records[i].hash) add_record(taker, hash);
    }
    lua_pop(L, 1);
    const SavedTexture *textures = textures_of(base, &count);
    for (size_t i = 0; i < count; i++)
        if (!same_pixels(textures[i].texture, textures[i].pixels))
            save_texture(taker, textures[i].texture);
}

// The weak tables in the registry only speed things up.
static void meet_roots(Taker *taker, int lists) {
    lua_State *L = taker->L;
    for (lua_pushnil(L); lua_next(L, LUA_REGISTRYINDEX); lua_pop(L, 1))
        if (lua_istable(L, -1) && !lua_rawequal(L, -1, lists) && !has_metafield(L, -1, "__mode"))
            meet(taker);
    lua_pushliteral(L, "");
    if (lua_getmetatable(L, -1)) meet(taker);
}

static void push_lists(lua_State *L) {
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &lists_key) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &lists_key);
}

bool heap_copy_take(HeapCopy *copy, const HeapCopyDesc *desc, Error *obstacle) {
    lua_State *L = copy->L;
    luaL_checkstack(L, 24, NULL);
    int top = lua_gettop(L), lists = top + 1;
    const KeptList *kept = &context_reading(L, READS_FIXED)->kept;
    Taker taker = {L, copy, desc, kept, .list = top + 2, .queue = top + 3, .obstacle = obstacle};
    push_lists(L);
    lua_newtable(L);
    lua_pushvalue(L, taker.list);
    lua_rawsetp(L, lists, copy);
    lua_newtable(L);
    if (desc->state_only) {
        state_push_all(L);
        meet(&taker);
    } else if (desc->base) {
        add_changes(&taker, desc->base);
    } else {
        meet_roots(&taker, lists);
    }
    for (size_t i = 0; i < kept->count; i++) meet_texture(&taker, kept->items[i].texture);
    for (lua_Integer i = 1; i <= taker.queued && !taker.blocked; i++) {
        lua_settop(L, taker.queue);
        lua_rawgeti(L, taker.queue, i);
        add_record(&taker, hash_contents(L));
    }
    if (copy->records.failed || copy->bodies.failed || copy->textures.failed)
        luaL_error(L, "out of memory");
    if (desc->base) {
        free((void *)copy->seen.items);
        copy->seen = (AddressSet){0};
    }
    lua_settop(L, top);
    return !taker.blocked;
}

// Putting back

static void refill_table(lua_State *L, int list, const Record *record) {
    int table = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table);) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    for (lua_Integer slot = record->first + 2; slot < record->first + record->count; slot += 2) {
        lua_rawgeti(L, list, slot + 1);
        lua_rawgeti(L, list, slot);
        lua_rawset(L, table);
    }
    if (lua_rawgeti(L, list, record->first + 1) != LUA_TTABLE) lua_pushnil(L);
    lua_setmetatable(L, table);
}

// The object is on top.
static void refill(const HeapCopy *copy, int list, const Record *record) {
    lua_State *L = copy->L;
    int object = lua_gettop(L);
    if (lua_istable(L, object)) {
        refill_table(L, list, record);
        return;
    }
    for (int i = 1; i + 1 < record->count; i++) {
        lua_rawgeti(L, list, record->first + 1 + i);
        if (lua_isfunction(L, object))
            lua_setupvalue(L, object, i);
        else
            lua_setiuservalue(L, object, i);
    }
    if (!lua_isuserdata(L, object) || !object_has_header(L, object)) return;
    if (record->uniforms && !uniforms_copy_put_back(record->uniforms, uniforms_test(L, object)))
        luaL_error(L, "out of memory");
    memcpy(lua_touserdata(L, object), buffer_text(&copy->bodies) + record->body,
           plain_size(L, object));
}

void heap_copy_put_back(const HeapCopy *copy) {
    lua_State *L = copy->L;
    luaL_checkstack(L, 12, NULL);
    push_list(copy);
    int list = lua_gettop(L);
    size_t count;
    const Record *records = records_of(copy, &count);
    for (size_t i = 0; i < count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, records[i].first);
        if (hash_contents(L) != records[i].hash) refill(copy, list, &records[i]);
    }
    lua_pop(L, 1);
    const SavedTexture *textures = textures_of(copy, &count);
    for (size_t i = 0; i < count; i++) {
        Texture *texture = textures[i].texture, *pixels = textures[i].pixels;
        const TextureDesc *desc = texture_desc(pixels);
        Error err;
        if (!texture_resize(texture, desc->width, desc->height, &err) ||
            !texture_assign(texture, pixels, &err))
            luaL_error(L, "%s", err.message);
    }
}
