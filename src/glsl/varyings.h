// Catches a misspelt input of the fragment stage, which some drivers refuse and others read as
// zero.
#pragma once

#include "glsl/source.h"

// Finds an input that is declared and used outside any #if, and that the vertex stage never names.
bool varyings_find_unfed(const Source *vertex, const Source *fragment, char *name, size_t size);
