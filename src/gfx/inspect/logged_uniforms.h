// The uniforms that a logged draw's program read, as it got them.
#pragma once

#include "gfx/inspect/draw_log.h"

typedef struct {
    const char *name, *type; // "u_lamps[2].color", "vec3"
    bool array, whole, boolean;
    int count, components; // elements, and numbers in each
} LoggedUniform;

// Returns false once `index`, from 0, is past the last.
bool logged_uniform(const DrawLog *log, int draw, int index, LoggedUniform *uniform);
// These take an index that exists. `numbers` has room for all of them; the texture is the log's.
bool logged_uniform_numbers(const DrawLog *log, int draw, int index, double *numbers, Error *err);
Texture *logged_uniform_texture(const DrawLog *log, int draw, int index, int element, Error *err);
