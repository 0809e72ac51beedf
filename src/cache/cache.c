// A hit must not differ from a miss. So the caller always gets a copy of the results, a hit repeats
// the builder's reads, and a builder that changes anything it can reach is run every time.
#include "cache/cache.h"

#include "api/core/context.h"
#include "api/core/fx.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "cache/bytecode.h"
#include "cache/cache_entry.h"
#include "cache/costs.h"
#include "cache/fingerprint.h"
#include "lua/object.h"
#include "lua/vm_errors.h"
#include "os/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ENTRIES = 4096 };
enum { NAME = 1, BUILDER }; // fx.cache's arguments

struct Cache {
    CacheEntry *entries;
    size_t count, capacity;
    size_t bytes;
    Costs costs;
};

// A builder that is running.
typedef struct Build {
    struct Build *outer;
    Context *context;
    CacheEntry *entry;
    bool has_effect;
} Build;

static char cache_key; // in the registry

static Cache *cache_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &cache_key);
    Cache *cache = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return cache;
}

Cache *cache_create(void) { return memory_zeroed(1, sizeof(Cache)); }

static void drop(Cache *cache, CacheEntry *entry) {
    cache->bytes -= entry->bytes.size;
    entry_free(entry);
    *entry = cache->entries[--cache->count];
}

void cache_destroy(Cache *cache) {
    if (!cache) return;
    while (cache->count) drop(cache, cache->entries);
    free(cache->entries);
    free(cache);
}

void cache_sweep(Cache *cache) {
    for (size_t i = cache->count; i-- > 0;) {
        if (cache->entries[i].used)
            cache->entries[i].used = false;
        else
            drop(cache, &cache->entries[i]);
    }
}

static CacheEntry *find(const Cache *cache, uint64_t key) {
    for (size_t i = 0; i < cache->count; i++)
        if (cache->entries[i].key == key) return &cache->entries[i];
    return NULL;
}

// Takes what `entry` holds, unless there is no room.
static bool store(Cache *cache, CacheEntry *entry) {
    CacheEntry *stale = find(cache, entry->key);
    if (stale) drop(cache, stale);
    if (cache->count == MAX_ENTRIES ||
        (double)(cache->bytes + entry->bytes.size) > limit_get(LIMIT_LUA_MEMORY))
        return false;
    cache->entries = memory_grow(cache->entries, cache->count, &cache->capacity, sizeof *entry);
    cache->bytes += entry->bytes.size;
    entry->used = true;
    cache->entries[cache->count++] = *entry;
    *entry = (CacheEntry){0};
    return true;
}

static void note(Context *context, ReadKind kind, const char *name, uint64_t value) {
    for (Build *build = context->observer.data; build; build = build->outer)
        if (!entry_add_read(build->entry, kind, name, value)) build->has_effect = true;
}

static uint64_t hash_stamp(FileStamp stamp) { return hash_bytes(0, &stamp, sizeof stamp); }

static uint64_t hash_size(const Context *context) {
    return hash_number((uint64_t)context->settings.width, (uint64_t)context->settings.height);
}

// Those of all parameters are in the message for an unknown one.
static uint64_t hash_param_names(const Context *context) {
    uint64_t hash = 0;
    for (size_t i = 0; i < context->params.count; i++)
        hash = hash_text(hash, context->params.items[i].name);
    return hash;
}

static Param *find_param(const Context *context, const char *name) {
    Error ignored;
    return params_find(&context->params, name, &ignored);
}

static uint64_t hash_param(const Context *context, const char *name) {
    const Param *param = find_param(context, name);
    if (!param) return hash_param_names(context);
    return hash_text(hash_number(1, 2 * param->type + param->integer), param->text);
}

static void notice_file(void *context, const char *path, FileStamp stamp) {
    note(context, READ_FILE, path, hash_stamp(stamp));
}

static void notice_read(void *data, Reads reads, const char *name) {
    const Build *innermost = data;
    Context *context = innermost->context;
    switch (reads) {
    case READS_FIXED:
    case READS_FILES: break;
    case READS_SIZE: note(context, READ_SIZE, "", hash_size(context)); break;
    case READS_PARAM: note(context, READ_PARAM, name, hash_param(context, name)); break;
    case READS_PARAM_NAMES: note(context, READ_PARAM_NAMES, "", hash_param_names(context)); break;
    default:
        for (Build *build = data; build; build = build->outer) build->has_effect = true;
    }
}

static bool still_holds(Context *context, const Read *read) {
    Error ignored;
    switch (read->kind) {
    case READ_FILE:
        disk_view_try(context->files, read->name, &ignored); // watched first, so no save is missed
        return hash_stamp(file_stamp(read->name)) == read->value;
    case READ_PARAM: return hash_param(context, read->name) == read->value;
    case READ_PARAM_NAMES: return hash_param_names(context) == read->value;
    case READ_SIZE: return hash_size(context) == read->value;
    default: return true;
    }
}

static void repeat(Cache *cache, Context *context, const Read *read) {
    Param *param = read->kind == READ_PARAM ? find_param(context, read->name) : NULL;
    if (param) param->read_while_loading = true;
    if (read->kind == READ_SIZE) context->read_size_while_loading = true;
    CacheEntry *inner = read->kind == READ_ENTRY ? find(cache, read->value) : NULL;
    if (inner) inner->used = true;
    note(context, read->kind, read->name, read->value);
}

static CacheEntry *look_up(Cache *cache, Context *context, uint64_t key) {
    CacheEntry *entry = find(cache, key);
    for (size_t i = 0; entry && i < entry->read_count; i++)
        if (!still_holds(context, &entry->reads[i])) return NULL;
    for (size_t i = 0; entry && i < entry->read_count; i++)
        repeat(cache, context, &entry->reads[i]);
    if (entry) entry->used = true;
    return entry;
}

static Fingerprint take_key(lua_State *L, int last) {
    const Context *context = context_reading(L, READS_FIXED);
    Fingerprint key = fingerprint_take(L, NAME, last);
    key.hash = hash_number(key.hash, (uint64_t)context->settings.seed);
    key.hash = hash_number(key.hash, context->settings.quality);
    key.hash = hash_text(key.hash, context->sandbox.folder);
    return key;
}

static Random stream_for(const Context *context, const char *name) {
    uint64_t stream = 1;
    for (; *name; name++) stream = random_mix(stream + (unsigned char)*name);
    return random_seeded((uint64_t)context->settings.seed, stream);
}

// Calls the builder with arguments up to `last`, and packs its results into the entry. Returns
// whether it did something that a hit could not repeat.
static bool run_builder(lua_State *L, int last, CacheEntry *entry) {
    Context *context = context_reading(L, READS_FIXED);
    luaL_checkstack(L, last + 4, NULL);
    int top = lua_gettop(L);
    for (int i = BUILDER; i <= last; i++) lua_pushvalue(L, i);

    Build build = {context->observer.data, context, entry, false};
    Random stream = stream_for(context, lua_tostring(L, NAME));
    Random *outer_stream = context->sandbox.random;
    bool camera_made = context->cameras.made, camera_asked = context->cameras.asked_to_orbit;
    ReadObserver observer = context->observer;
    DiskObserver files = disk_view_observe(context->files, (DiskObserver){notice_file, context});
    context->observer = (ReadObserver){notice_read, &build};
    context->sandbox.random = &stream;
    context->cameras.made = true; // a builder's camera is never the one that the mouse orbits
    int status = vm_pcall_noting_frames(L, last - BUILDER, LUA_MULTRET);
    context->cameras.made = camera_made;
    context->cameras.asked_to_orbit = camera_asked;
    context->sandbox.random = outer_stream;
    context->observer = observer;
    disk_view_observe(context->files, files);
    if (status != LUA_OK) lua_error(L);

    int count = lua_gettop(L) - top;
    luaL_checkstack(L, 4, NULL);
    const char *name = lua_pushfstring(L, "fx.cache(\"%s\"): result", lua_tostring(L, NAME));
    lua_createtable(L, count, 1);
    for (int i = 0; i <= count; i++) { // item 0 is the count, since a result may be nil
        if (i == 0)
            lua_pushinteger(L, count);
        else
            lua_pushvalue(L, top + i);
        lua_rawseti(L, -2, i);
    }
    entry_pack(L, entry, name);
    lua_settop(L, top);
    return build.has_effect;
}

static int push_results(lua_State *L, CacheEntry *entry) {
    entry_unpack(L, entry);
    int results = lua_gettop(L);
    lua_rawgeti(L, results, 0);
    int count = (int)lua_tointeger(L, -1);
    luaL_checkstack(L, count + 1, NULL);
    for (int i = 1; i <= count; i++) lua_rawgeti(L, results, i);
    return count;
}

static void log_outcome(lua_State *L, double start_s, const char *outcome, const char *detail) {
    if (!getenv("RAINBOX_CACHE_LOG")) return;
    fprintf(stderr, "fx.cache(\"%s\"): %s%s (%.1f ms)\n", lua_tostring(L, NAME), outcome, detail,
            1e3 * (clock_seconds() - start_s));
}

static void release_entry(void *body) { entry_free(body); }

static const ObjectType ENTRY_TYPE = {.name = "fx.CacheEntry", .release = release_entry};

static CacheEntry *push_entry(lua_State *L) {
    return object_new(L, &ENTRY_TYPE, sizeof(CacheEntry), 0);
}

// The results of a hit are on top. Builds them again, and raises if they differ.
static void check_hit(lua_State *L, int last, int count) {
    int top = lua_gettop(L);
    CacheEntry *entry = push_entry(L);
    bool has_effect = run_builder(L, last, entry);
    int fresh_count = push_results(L, entry), end = lua_gettop(L);
    if (has_effect || fingerprint_take_pixels(L, top - count + 1, top).hash !=
                          fingerprint_take_pixels(L, end - fresh_count + 1, end).hash)
        luaL_error(L, "fx.cache(\"%s\"): the kept result differs from a new build",
                   lua_tostring(L, NAME));
    entry_free(entry);
    lua_settop(L, top);
}

static Cost *count_call(lua_State *L, Cache *cache) {
    lua_Debug builder;
    lua_pushvalue(L, BUILDER);
    lua_getinfo(L, ">S", &builder);
    return costs_count_call(&cache->costs, builder.source, builder.linedefined);
}

static int l_cache(lua_State *L) {
    luaL_checktype(L, NAME, LUA_TSTRING);
    luaL_checktype(L, BUILDER, LUA_TFUNCTION);
    Context *context = context_reading(L, READS_FIXED);
    Cache *cache = cache_of(L);
    int last = lua_gettop(L);
    double start_s = clock_seconds();
    // Once a scene runs, a builder could read the time or the input; with --trust, anything.
    bool enabled = cache && context->phase == PHASE_LOAD && !context->settings.access.trust;
    Cost *cost = enabled ? count_call(L, cache) : NULL;
    const char *why = !enabled                      ? "it is not loading, or is trusted"
                      : cost_favours_building(cost) ? "it is quicker to build than to look up"
                                                    : NULL;
    Fingerprint key = {0};
    if (!why) {
        key = take_key(L, last);
        cost->latest_key_s = clock_seconds() - start_s;
        note(context, READ_ENTRY, "", key.hash);
        why = key.obstacle;
    }
    CacheEntry *hit = why ? NULL : look_up(cache, context, key.hash);
    if (hit) {
        int count = push_results(L, hit);
        bool checks = getenv("RAINBOX_CACHE_CHECK");
        if (checks) check_hit(L, last, count);
        log_outcome(L, start_s, "reused", checks ? " and checked" : "");
        return count;
    }

    CacheEntry *entry = push_entry(L);
    entry->key = key.hash;
    double build_start_s = clock_seconds();
    bool has_effect = run_builder(L, last, entry);
    if (cost) cost_add_build(cost, clock_seconds() - build_start_s, entry_has_textures(entry));
    if (!why && has_effect) why = "it prints, warns, declares something or reads what may change";
    if (!why && take_key(L, last).hash != key.hash) why = "it changes a value outside itself";
    int count = push_results(L, entry);
    if (!why && !store(cache, entry)) why = "the cache is full";
    entry_free(entry);
    const char *outcome = !why ? "built" : key.obstacle ? "not kept: it reaches a " : "not kept: ";
    log_outcome(L, start_s, outcome, why ? why : "");
    return count;
}

void cache_open(lua_State *L, Cache *cache) {
    bytecode_open(L);
    if (cache) costs_begin_load(&cache->costs);
    lua_pushlightuserdata(L, cache);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &cache_key);
    lua_pushcfunction(L, l_cache);
    fx_set_field(L, "cache");
}
