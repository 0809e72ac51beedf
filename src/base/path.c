#include "base/path.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static Path concatenate(const char *a, const char *b, const char *c) {
    Path path;
    int length = snprintf(path.text, sizeof path.text, "%s%s%s", a, b, c);
    if (length < 0 || (size_t)length >= sizeof path.text) path.text[0] = '\0';
    return path;
}

Path path_from(const char *text) { return concatenate(text, "", ""); }

Path path_join(const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0] || strcmp(folder, ".") == 0) return path_from(name);
    return concatenate(folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

Path path_folder(const char *path) {
    Path folder = path_from(path);
    char *slash = strrchr(folder.text, '/');
    if (!slash) return path_from(".");
    slash[slash == folder.text ? 1 : 0] = '\0';
    return folder;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

Path path_stem(const char *path) {
    Path stem = path_from(path_name(path));
    stem.text[strlen(stem.text) - strlen(path_extension(stem.text))] = '\0';
    return stem;
}

bool path_has_extension(const char *path, const char *extension) {
    return strcasecmp(path_extension(path), extension) == 0;
}

bool path_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}
