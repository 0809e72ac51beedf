#include "os/library.h"

#include <SDL_error.h>
#include <SDL_loadso.h>
#include <string.h>

bool library_load(const char *file, const LibraryFunction *functions, size_t count, Error *err) {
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
