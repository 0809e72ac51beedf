// The lines along the middle of a glyph's strokes, as a pen or a neon tube would follow them.
#pragma once

#include "media/font/outline.h"

// Adds to a list of PathPoint. A dot is a path of one point. If memory runs out, `failed` says so.
void strokes_find(const Outline *outline, Buffer *paths);
