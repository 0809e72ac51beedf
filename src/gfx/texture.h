// Textures, each of which can also be drawn into. Copies share their pixels until one is written.
#pragma once

#include "media/image/image.h"

#include <stdint.h>

typedef enum {
    FORMAT_RGBA8,
    FORMAT_SRGBA8,
    FORMAT_R8,
    FORMAT_RG8,
    FORMAT_R16,
    FORMAT_RG16,
    FORMAT_RGBA16,
    FORMAT_R16F,
    FORMAT_RG16F,
    FORMAT_RGBA16F,
    FORMAT_R32F,
    FORMAT_RG32F,
    FORMAT_RGBA32F,
    FORMAT_R11G11B10F,
    FORMAT_DEPTH,
    FORMAT_COUNT,
} Format;
extern const char *const FORMAT_NAMES[];

typedef enum { SHAPE_FLAT, SHAPE_CUBE, SHAPE_VOLUME } Shape;
typedef enum { FILTER_LINEAR, FILTER_NEAREST } Filter;
typedef enum { WRAP_CLAMP, WRAP_REPEAT, WRAP_MIRROR } Wrap;
enum { MAX_ANISOTROPY = 16 };

typedef struct {
    Filter filter;
    Wrap wrap;
    bool mipmaps;
    int anisotropy; // 0 and 1 are off
} Sampling;

typedef struct {
    int width, height;
    int layers; // of a volume
    Shape shape;
    Format format;
    Sampling sampling; // its `mipmaps` also gives the texture a chain of them
    int samples;       // above 1, draws are multisampled, and resolved when read
    bool depth;        // attaches a depth texture
} TextureDesc;

typedef struct Texture Texture;

Texture *texture_create(const TextureDesc *desc, Error *err); // zeroed; depth is 1
// A second texture with the same pixels, at no cost until either is written.
Texture *texture_copy(Texture *texture);
Texture *texture_retain(Texture *texture);
void texture_release(Texture *texture);         // takes NULL
bool texture_is_shared(const Texture *texture); // has more than one reference

const TextureDesc *texture_desc(const Texture *texture);
Texture *texture_depth(const Texture *texture); // NULL if it has none
int texture_channels(Format format);
int texture_mip_count(const TextureDesc *desc);
int texture_mip_side(int side, int mip);
int texture_layer_count(const TextureDesc *desc, int mip); // faces or slices
// Fails on a size past the limits, or on options that don't go together.
bool texture_check_desc(const TextureDesc *desc, Error *err);
size_t texture_bytes(const TextureDesc *desc);
size_t texture_read_bytes(const TextureDesc *desc, int mip); // of texture_read's image
// Equal for textures that are known to hold the same pixels.
uint64_t texture_content_id(const Texture *texture);

// `layer` is a cube's face or a volume's slice, from 0. The image must have the texture's size.
// Its bottom row lands at v = 0, except on a cube's face, which takes it upright as OpenGL does.
bool texture_write(Texture *texture, int layer, const Image *image, Error *err);
// Waits for the GPU. 8-bit formats give PIXEL_U8 as stored, and the others PIXEL_F32.
bool texture_read(Texture *texture, int layer, int mip, Image *image, Error *err);
// Both keep what fits, unscaled, at the bottom left. `from` must have the same shape.
bool texture_resize(Texture *texture, int width, int height, Error *err);
bool texture_assign(Texture *texture, Texture *from, Error *err);
bool texture_swap(Texture *a, Texture *b, Error *err);
