// The part of GLSL's preprocessing that drivers disagree on.
#pragma once

#include "base/buffer.h"

// Appends `text` without comments, continued lines or carriage returns, and ending in a newline.
// Lines keep their numbers. Returns the line of a comment that is never closed, or else 0.
int comments_strip(const char *text, Buffer *clean);
