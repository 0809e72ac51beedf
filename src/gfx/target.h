// The textures that a pass draws into.
#pragma once

#include "gfx/texture.h"

enum { MAX_COLOR_TARGETS = 8 };

typedef struct {
    Texture *colors[MAX_COLOR_TARGETS];
    int color_count;
    Texture *depth; // may be NULL if there is a colour
    int layer, mip;
} Target;

bool target_check(const Target *target, Error *err);
Texture *target_first(const Target *target);
void target_size(const Target *target, int *width, int *height);
bool target_holds(const Target *target, const Texture *texture);
// `color` may be NULL, to clear depth alone.
bool target_clear(const Target *target, const float *color, Error *err);
// Zeroes the colours and resets the depth, but only once something needs that: a fill may not.
bool target_make_blank(const Target *target, Error *err);

// For this folder: readies the textures for a change, and binds them. `covers` promises that the
// next draw replaces every pixel of the first colour, and ignores depth.
bool target_bind(const Target *target, bool covers, Error *err);
void target_forget(void); // someone else used the framebuffer binding
