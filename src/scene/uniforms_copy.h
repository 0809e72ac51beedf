// The values of a set of uniforms, to be put back later.
#pragma once

#include "gfx/shader/uniforms.h"

typedef struct UniformsCopy UniformsCopy;
typedef void TextureVisitor(void *data, Texture *texture);

// Tells `visit` of each texture among them, and adds its own size to `bytes`. NULL without memory.
UniformsCopy *uniforms_copy_create(const Uniforms *uniforms, TextureVisitor *visit, void *data,
                                   size_t *bytes);
bool uniforms_copy_put_back(const UniformsCopy *copy, Uniforms *uniforms);
void uniforms_copy_destroy(UniformsCopy *copy); // takes NULL
