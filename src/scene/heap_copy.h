// The contents of a Lua state's objects, which can be put back into the same objects: tables,
// upvalues, vectors, cameras, uniforms and textures. Other objects of ours never change.
#pragma once

#include "scene/scene_state.h"

typedef struct {
    Texture **items;
    size_t count, capacity;
} TextureSet;

bool texture_set_has(const TextureSet *set, const Texture *texture);
void texture_set_add(TextureSet *set, Texture *texture); // retains it, unless it is there already
void texture_set_free(TextureSet *set);

typedef struct HeapCopy HeapCopy;

typedef struct {
    const HeapCopy *base; // may be NULL; what is as it was there is left out
    bool state_only;      // fx.state and the kept textures
    // Textures that were last written in this span are left out, but for kept and needed ones.
    ContentSpan passed_over;
    const TextureSet *needed; // may be NULL
} HeapCopyDesc;

HeapCopy *heap_copy_create(lua_State *L); // empty
void heap_copy_destroy(HeapCopy *copy);   // takes NULL; the state must still be open

// These two may raise. Returns false, and says where, if it meets something that cannot be copied.
bool heap_copy_take(HeapCopy *copy, const HeapCopyDesc *desc, Error *obstacle);
void heap_copy_put_back(const HeapCopy *copy); // after its base

void heap_copy_pass_over(HeapCopy *copy,
                         const TextureSet *more); // whose pixels it cannot vouch for
const TextureSet *heap_copy_passed_over(const HeapCopy *copy);
// With the objects that it keeps alive, but without pixels that `beside` (or NULL) holds too.
size_t heap_copy_bytes(const HeapCopy *copy, const HeapCopy *beside);
