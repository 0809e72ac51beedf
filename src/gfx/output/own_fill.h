// For this folder: the runtime's own passes, which cover a texture with a fragment shader.
#pragma once

#include "gfx/shader/shader.h"
#include "gfx/texture/texture.h"

typedef struct {
    const char *name;
    Texture *target;
    Shader *shader;
    Texture *source; // u_source; may be NULL
    int number;      // fx_sample
} OwnFill;

Shader *own_fill_shader(const char *text, const char *defines, Blend blend, Error *err);
bool own_fill(const OwnFill *fill, Error *err);
