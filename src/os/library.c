#include "os/library.h"

#include <SDL_error.h>
#include <SDL_loadso.h>
#include <stdio.h>
#include <string.h>

#if defined(_WIN32)
#define FILE_NAME "lib%s-%d.dll"
#elif defined(__APPLE__)
#define FILE_NAME "lib%s.%d.dylib"
#else
#define FILE_NAME "lib%s.so.%d"
#endif

bool library_load(const char *name, int major_version, const LibraryFunction *functions,
                  size_t count, Error *err) {
    char file[128];
    snprintf(file, sizeof file, FILE_NAME, name, major_version);
    void *library = SDL_LoadObject(file);
    if (!library) return error_set(err, "%s", SDL_GetError());
    for (size_t i = 0; i < count; i++)
        if (!SDL_LoadFunction(library, functions[i].name))
            return error_set(err, "%s lacks %s", file, functions[i].name);
    for (size_t i = 0; i < count; i++) {
        void *function = SDL_LoadFunction(library, functions[i].name);
        memcpy(functions[i].slot, (void *)&function, sizeof function);
    }
    return true;
}
