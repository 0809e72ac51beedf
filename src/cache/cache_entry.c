#include "cache/cache_entry.h"

#include "api/core/context.h"
#include "api/core/plain.h"
#include "api/gfx/mesh.h"
#include "api/gfx/texture.h"
#include "api/model/rig.h"
#include "api/sound/sound.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_READS = 4096 };

typedef struct Held {
    Mesh *mesh;
    Sampler sampler; // a copy of the texture, as it was returned
    bool is_sampler;
    CachedModel *rig;
    Sound *sound;
} Held;

void entry_free(CacheEntry *entry) {
    for (size_t i = 0; i < entry->read_count; i++) free(entry->reads[i].name);
    for (size_t i = 0; i < entry->held_count; i++) {
        mesh_release(entry->held[i].mesh);
        model_cache_release(entry->held[i].rig);
        sound_release(entry->held[i].sound);
        texture_release(entry->held[i].sampler.texture);
    }
    free(entry->reads);
    free(entry->held);
    buffer_free(&entry->bytes);
    *entry = (CacheEntry){0};
}

bool entry_add_read(CacheEntry *entry, ReadKind kind, const char *name, uint64_t value) {
    for (size_t i = 0; i < entry->read_count; i++) {
        const Read *read = &entry->reads[i];
        if (read->kind == kind && read->value == value && strcmp(read->name, name) == 0)
            return true;
    }
    if (entry->read_count == MAX_READS) return false;
    entry->reads =
        memory_grow(entry->reads, entry->read_count, &entry->read_capacity, sizeof(Read));
    entry->reads[entry->read_count++] = (Read){kind, memory_copy_text(name), value};
    return true;
}

bool entry_has_textures(const CacheEntry *entry) {
    for (size_t i = 0; i < entry->held_count; i++)
        if (entry->held[i].sampler.texture) return true;
    return false;
}

// A copy would neither follow the screen nor survive a reload.
static void check_can_be_copied(lua_State *L, const Texture *texture) {
    const Context *context = context_reading(L, READS_FIXED);
    if (followers_include(&context->followers, texture))
        luaL_error(L, "fx.cache cannot return a texture that follows the screen (give it a size)");
    for (size_t i = 0; i < context->kept.count; i++)
        if (context->kept.items[i].texture == texture)
            luaL_error(L, "fx.cache cannot return the kept texture '%s'",
                       context->kept.items[i].name);
}

static int hold(lua_State *L, int index, void *data) {
    CacheEntry *entry = data;
    const Sampler *sampler = sampler_test(L, index);
    Held held = {mesh_test(L, index),
                 {.texture = texture_test(L, index)},
                 sampler != NULL,
                 rig_test(L, index),
                 sound_test(L, index)};
    if (sampler) held.sampler = *sampler;
    if (held.mesh) {
        mesh_retain(held.mesh);
    } else if (held.sound) {
        sound_retain(held.sound);
    } else if (held.rig) {
        held.rig->holders++;
    } else if (held.sampler.texture) {
        check_can_be_copied(L, held.sampler.texture);
        held.sampler.texture = texture_copy(held.sampler.texture);
    } else {
        return -1;
    }
    entry->held = memory_grow(entry->held, entry->held_count, &entry->held_capacity, sizeof held);
    entry->held[entry->held_count] = held;
    return (int)entry->held_count++;
}

static void push_held(lua_State *L, int handle, void *data) {
    const Held *held = &((CacheEntry *)data)->held[handle];
    if (held->mesh) {
        mesh_push(L, held->mesh);
        return;
    }
    if (held->sound) {
        sound_push(L, held->sound);
        return;
    }
    if (held->rig) {
        rig_push(L, held->rig);
        return;
    }
    Texture **slot = texture_push_slot(L);
    *slot = texture_copy(held->sampler.texture);
    if (!held->is_sampler) return;
    sampler_push(L, *slot, held->sampler.sampling);
    lua_remove(L, -2);
}

static PlainObjects objects_of(CacheEntry *entry) {
    return (PlainObjects){hold, push_held, entry, "plain data, meshes and textures"};
}

void entry_pack(lua_State *L, CacheEntry *entry, const char *name) {
    PlainObjects objects = objects_of(entry);
    plain_pack_items(L, -1, name, &entry->bytes, &objects);
}

void entry_unpack(lua_State *L, CacheEntry *entry) {
    PlainObjects objects = objects_of(entry);
    plain_unpack_with(L, &entry->bytes, &objects);
}
