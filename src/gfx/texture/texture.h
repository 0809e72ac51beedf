// Textures, each of which can also be drawn into. Copies share their pixels until one is written.
#pragma once

#include "gfx/format.h"
#include "media/image/image.h"

#include <stdint.h>

typedef struct Texture Texture;

Texture *texture_create(const TextureDesc *desc, Error *err); // zeroed; depth is 1
// A second texture with the same pixels, at no cost until either is written.
Texture *texture_copy(Texture *texture);
Texture *texture_retain(Texture *texture);
void texture_release(Texture *texture);         // takes NULL
bool texture_is_shared(const Texture *texture); // has more than one reference

const TextureDesc *texture_desc(const Texture *texture);
Texture *texture_depth(const Texture *texture); // NULL if it has none
// Fails on a size past the limits, or on options that don't go together.
bool texture_check_desc(const TextureDesc *desc, Error *err);
size_t texture_read_bytes(const TextureDesc *desc, int mip); // of texture_read's image
// Equal for textures that are known to hold the same pixels.
uint64_t texture_content_id(const Texture *texture);
uint64_t texture_latest_content_id(void); // pixels that are written later get a greater one

// `layer` is a cube's face or a volume's slice, from 0. The image must have the texture's size.
// Its bottom row lands at v = 0, except on a cube's face, which takes it upright as OpenGL does.
bool texture_write(Texture *texture, int layer, const Image *image, Error *err);
// Waits for the GPU. 8-bit formats give PIXEL_U8 as stored, and the others PIXEL_F32.
void texture_prefetch(Texture *texture); // so that a texture_read of these pixels waits less
bool texture_read(Texture *texture, int layer, int mip, Image *image, Error *err);
// Both keep what fits, unscaled, at the bottom left. `from` must have the same shape.
bool texture_resize(Texture *texture, int width, int height, Error *err);
bool texture_assign(Texture *texture, Texture *from, Error *err);
bool texture_swap(Texture *a, Texture *b, Error *err);

// For this folder. The second gives the texture pixels that no other shares; `whole` promises that
// all of the first level is about to be replaced.
struct Storage *texture_storage(const Texture *texture);
struct Storage *texture_own_storage(Texture *texture, bool whole, Error *err);
