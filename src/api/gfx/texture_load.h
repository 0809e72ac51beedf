// fx.texture.load.
#pragma once

#include "base/buffer.h"
#include "gfx/texture/texture.h"

#include <lua.h>

enum { CUBE_FACES = 6 };

typedef struct {
    const char *paths[CUBE_FACES]; // from disk_view_find; one, or a cube map's six
    // Stands in for the one file's contents, and then `version` for its stamp. May be NULL.
    const Buffer *contents;
    uint64_t version;
    bool srgb, cube;
    Sampling sampling;
} TextureSource;

// Pushes an fx.Texture, or raises in the name of `function`.
void texture_push_loaded(lua_State *L, const TextureSource *source, const char *function);
void texture_load_open(lua_State *L); // after texture_open
