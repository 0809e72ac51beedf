#include "os/bundle.h"

#include "base/memory.h"
#include "os/disk.h"

#include <SDL.h>
#include <string.h>

static Path root = {"."};

Path bundle_program_folder(void) {
    char *folder = SDL_GetBasePath();
    Path path = path_from(folder ? folder : ".");
    SDL_free(folder);
    return path;
}

bool bundle_locate(const char *program_folder, Error *err) {
    static const char *const places[] = {"../share/rainbox", ".."};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        Path place = path_join(program_folder, places[i]);
        if (!disk_is_folder(path_join(place.text, "scripts/scenes").text)) continue;
        if (!disk_real_path(place.text, &root)) root = place;
        return true;
    }
    return error_set(err, "cannot find the bundled scenes in '%s'",
                     path_join(program_folder, places[0]).text);
}

Path bundle_path(const char *relative) { return path_join(root.text, relative); }

bool bundle_is_library(const char *path) {
    size_t length = strlen(root.text);
    if (strncmp(path, root.text, length) != 0) return false;
    return strncmp(path + length, "/scripts/fx/", 12) == 0 ||
           strncmp(path + length, "/scripts/tools/", 15) == 0;
}
