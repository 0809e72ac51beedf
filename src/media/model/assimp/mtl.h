// The maps of an OBJ's material libraries. assimp drops or misreads their options, so we read them.
#pragma once

#include "base/buffer.h"
#include "media/model/material.h"

enum { MTL_OPACITY = MAP_COUNT, MTL_UNUSED }; // further kinds of map

typedef struct {
    char *material, *file;
    size_t order; // in the files
    int kind;     // a MapKind, or one of those above
    float strength;
    ModelMap map; // all but its picture
} MtlMap;

typedef struct {
    MtlMap *items; // sorted by material
    size_t count, capacity;
} MtlMaps;

// Adds the maps of a text that model_format_tidy has seen, and turns their lines into comments.
void mtl_take_maps(Buffer *text, MtlMaps *maps);
const MtlMap *mtl_find_maps(const MtlMaps *maps, const char *material, size_t *count);
void mtl_free_maps(MtlMaps *maps);
