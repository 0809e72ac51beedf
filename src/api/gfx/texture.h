// fx.texture, fx.Texture and fx.Sampler.
#pragma once

#include "api/core/options.h"
#include "gfx/texture/texture.h"
#include "lua/object.h"

// Pushes an empty fx.Texture. Store a reference in the slot before a script can see it.
Texture **texture_push_slot(lua_State *L);
void texture_push(lua_State *L, Texture *texture); // takes a reference of its own
Texture *texture_test(lua_State *L, int index);    // NULL for anything else
Texture *texture_check(lua_State *L, int arg);

// Reads the options filter, wrap, mipmaps and anisotropy.
Sampling texture_check_sampling(const Options *options, Sampling defaults);
// Reads the options face and slice, and returns a layer from 0.
int texture_check_layer(const Options *options, const TextureDesc *desc, int mip);

typedef struct {
    Texture *texture;
    Sampling sampling;
} Sampler;

void sampler_push(lua_State *L, Texture *texture, Sampling sampling);
const Sampler *sampler_test(lua_State *L, int index);

void texture_open(lua_State *L);
