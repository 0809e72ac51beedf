// The textures made with `keep`, whose pixels survive a reload.
#pragma once

#include "gfx/texture/texture.h"

typedef struct {
    char *name;
    Texture *texture;
    bool claimed; // by this load, rather than only carried over from an earlier one
} Kept;

typedef struct {
    Kept *items;
    size_t count, capacity;
} KeptList;

Kept *kept_find(const KeptList *list, const char *name);
KeptList kept_copy(const KeptList *list); // the pixels as they are now, all unclaimed
Kept *kept_add(KeptList *list, const char *name);
void kept_free(KeptList *list);
