// Shared libraries that are loaded only once they are wanted.
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct {
    const char *name;
    void *slot; // the address of a function pointer
} LibraryFunction;

// Loads ("assimp", 5) by the system's name for it, such as libassimp.so.5, and fills in every slot
// or none. The library stays for as long as the process does.
bool library_load(const char *name, int major_version, const LibraryFunction *functions,
                  size_t count, Error *err);
