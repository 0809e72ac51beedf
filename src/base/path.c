#include "base/path.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static Path concatenate(const char *a, const char *b, const char *c) {
    Path path;
    int length = snprintf(path.text, sizeof path.text, "%s%s%s", a, b, c);
    if (length < 0 || (size_t)length >= sizeof path.text) path.text[0] = '\0';
    return path;
}

Path path_from(const char *text) { return concatenate(text, "", ""); }

bool path_is_absolute(const char *path) { return path[0] == '/'; }

Path path_join(const char *folder, const char *name) {
    if (path_is_absolute(name) || !folder[0] || strcmp(folder, ".") == 0) return path_from(name);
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

const char *path_foreign_name(const char *path) {
    const char *name = path_name(path), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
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
    return text_equal_any_case(path_extension(path), extension);
}
