// Paths as text. Nothing here touches the disk.
#pragma once

#include <stdbool.h>

typedef struct {
    char text[4096]; // empty, and so naming no file, if the path would not fit
} Path;

Path path_from(const char *text);
bool path_is_absolute(const char *path);

// `name` seen from `folder`. An absolute name stays as it is, and "." adds nothing.
Path path_join(const char *folder, const char *name);
Path path_folder(const char *path); // "." if there is none
const char *path_name(const char *path);
// For a path from a file that any system may have written: backslashes divide it too.
const char *path_foreign_name(const char *path);

Path path_stem(const char *path);                                 // its name, less the extension
const char *path_extension(const char *path);                     // with its dot, or ""
bool path_has_extension(const char *path, const char *extension); // in any case
