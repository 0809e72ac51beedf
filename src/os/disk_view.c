#include "os/disk_view.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/bundle.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// A script that tries names without end must not fill memory. Later places go unwatched.
enum { MAX_WATCHED = 16384 };
enum { MAX_KEPT_BYTES = 1 << 20 };

static const char *const BUNDLED_FOLDERS[] = {"shaders", "assets", "scripts"};

typedef struct {
    char **items;
    size_t count, capacity;
} Names;

typedef struct {
    char *path;
    uint64_t hash;
    FileStamp stamp;
    bool permitted; // found within the sandbox, for as long as it has that stamp
    char *text;     // as it was read with that stamp, or NULL
} FileChanges;

struct DiskView {
    Names roots; // with links resolved
    Names granted;
    bool trust, confined;
    FileChanges *watches;
    size_t watch_count, watch_capacity, kept_bytes;
    DiskObserver observer;
};

static void names_add(Names *names, const char *name) {
    names->items = memory_grow(names->items, names->count, &names->capacity, sizeof(char *));
    names->items[names->count++] = memory_copy_text(name);
}

static bool names_have(const Names *names, const char *name) {
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0) return true;
    return false;
}

static void names_free(Names *names) {
    for (size_t i = 0; i < names->count; i++) free(names->items[i]);
    free(names->items);
}

static void add_root(DiskView *files, const char *folder) {
    Path real;
    if (realpath(folder, real.text)) names_add(&files->roots, real.text);
}

DiskView *disk_view_create(const char *scene_folder, const Access *access) {
    DiskView *files = memory_zeroed(1, sizeof *files);
    add_root(files, scene_folder);
    add_root(files, ".");
    for (size_t i = 0; i < COUNT_OF(BUNDLED_FOLDERS); i++)
        add_root(files, bundle_path(BUNDLED_FOLDERS[i]).text);
    for (size_t i = 0; access && access->folders && access->folders[i]; i++)
        add_root(files, access->folders[i]);
    files->trust = access && access->trust;
    files->confined = access && access->confined;
    return files;
}

void disk_view_destroy(DiskView *files) {
    if (!files) return;
    names_free(&files->roots);
    names_free(&files->granted);
    for (size_t i = 0; i < files->watch_count; i++) {
        free(files->watches[i].path);
        free(files->watches[i].text);
    }
    free(files->watches);
    free(files);
}

void disk_view_grant(DiskView *files, const char *path) {
    if (*path && !names_have(&files->granted, path)) names_add(&files->granted, path);
}

static bool is_granted(const DiskView *files, const char *path) {
    return !files->confined && names_have(&files->granted, path);
}

static FileChanges *find_watch(const DiskView *files, const char *path) {
    uint64_t hash = hash_text(0, path);
    for (size_t i = 0; i < files->watch_count; i++)
        if (files->watches[i].hash == hash && strcmp(files->watches[i].path, path) == 0)
            return &files->watches[i];
    return NULL;
}

// Returns the path's watch, unless the file has changed since that began or there is no room.
static FileChanges *watch(DiskView *files, const char *path) {
    FileStamp stamp = file_stamp(path);
    if (files->observer.notice) files->observer.notice(files->observer.data, path, stamp);
    FileChanges *known = find_watch(files, path);
    if (known) return file_stamp_equal(known->stamp, stamp) ? known : NULL;
    if (files->watch_count == MAX_WATCHED) return NULL;
    files->watches = memory_grow(files->watches, files->watch_count, &files->watch_capacity,
                                 sizeof(FileChanges));
    files->watches[files->watch_count] =
        (FileChanges){.path = memory_copy_text(path), .hash = hash_text(0, path), .stamp = stamp};
    return &files->watches[files->watch_count++];
}

// Resolves links in as much of `path` as exists, and returns whether all of it does.
static bool resolve(const char *path, Path *real) {
    if (realpath(path, real->text)) return true;
    Path known = path_from(path), start;
    const char *rest;
    do {
        char *slash = strrchr(known.text, '/');
        rest = slash ? path + (slash - known.text) + 1 : path;
        if (slash && slash > known.text) {
            *slash = '\0';
        } else {
            if (!realpath(slash ? "/" : ".", start.text)) start = path_from("/");
            break;
        }
    } while (!realpath(known.text, start.text));
    *real = path_join(start.text, rest + strspn(rest, "/"));
    return false;
}

static bool has_hidden_part(const char *path) {
    for (const char *at = strstr(path, "/."); at; at = strstr(at + 1, "/.")) {
        size_t dots = strspn(at + 1, ".");
        if (dots > 2 || (at[1 + dots] != '/' && at[1 + dots] != '\0')) return true;
    }
    return false;
}

// Only the part below a root can be hidden, so a project under ~/.local works.
static bool permits(const DiskView *files, const char *path, const char *real, Error *err) {
    if (files->trust || is_granted(files, path)) return true;
    bool hidden = false;
    for (size_t i = 0; i < files->roots.count; i++) {
        const char *root = files->roots.items[i];
        size_t length = strcmp(root, "/") == 0 ? 0 : strlen(root);
        if (strncmp(real, root, length) != 0 || (real[length] && real[length] != '/')) continue;
        if (!has_hidden_part(real + length)) return true;
        hidden = true;
    }
    if (path_name(real)[0] == '.' && strcmp(path_name(real), "..") != 0)
        return error_set(err, "the sandbox refuses to read '%s': it is hidden (--trust allows it)",
                         path);
    return error_set(
        err, "the sandbox refuses to read '%s': it is %s (--allow '%s' allows it)", path,
        hidden ? "in a hidden folder" : "outside the scene's folder and the working directory",
        path_folder(real).text);
}

static Place judge(const DiskView *files, const char *path, Error *err) {
    if (!*path) return PLACE_MISSING;
    Path real;
    bool exists = resolve(path, &real);
    if (!permits(files, path, real.text, err)) return exists ? PLACE_REFUSED : PLACE_OUTSIDE;
    struct stat info;
    if (!exists || stat(real.text, &info) != 0) return PLACE_MISSING;
    if (S_ISREG(info.st_mode)) return PLACE_FOUND;
    error_set(err, "cannot read '%s': not a regular file", path);
    return PLACE_REFUSED;
}

// Following links is slow, most places tried are empty, and many shaders include the same files.
Place disk_view_try(DiskView *files, const char *path, Error *err) {
    FileChanges *known = watch(files, path);
    if (known && file_stamp_equal(known->stamp, (FileStamp){0})) return PLACE_MISSING;
    if (known && known->permitted) return PLACE_FOUND;
    Place place = judge(files, path, err);
    if (known) known->permitted = place == PLACE_FOUND;
    return place == PLACE_OUTSIDE ? PLACE_MISSING : place;
}

bool disk_view_would_refuse(const DiskView *files, const char *path, Error *err) {
    return judge(files, path, err) == PLACE_OUTSIDE;
}

bool disk_view_find(DiskView *files, const char *folder, const char *name, Path *found,
                    Error *err) {
    if (!*name) return error_set(err, "the path is empty");
    Path first = path_join(folder, name);
    if (names_have(&files->granted, name)) first = path_from(name);
    if (!*first.text) return error_set(err, "the path '%.60s...' is too long", name);
    Place place = disk_view_try(files, first.text, err);
    if (place == PLACE_FOUND) *found = first;
    if (place == PLACE_FOUND || place == PLACE_REFUSED) return place == PLACE_FOUND;

    for (size_t i = 0; name[0] != '/' && i < COUNT_OF(BUNDLED_FOLDERS); i++) {
        Path path = path_join(bundle_path(BUNDLED_FOLDERS[i]).text, name);
        Error ignored;
        if (disk_view_try(files, path.text, &ignored) != PLACE_FOUND) continue;
        *found = path;
        return true;
    }
    if (disk_view_would_refuse(files, first.text, err)) return false;
    if (strcmp(first.text, name) == 0) return error_set(err, "cannot find '%s'", name);
    return error_set(err, "cannot find '%s' in '%s' or the bundled folders", name, folder);
}

Place disk_view_try_beside(DiskView *files, const char *owner, const char *path, Error *err) {
    size_t root_count = files->roots.count;
    Path real;
    if (is_granted(files, owner) && realpath(owner, real.text)) {
        add_root(files, path_folder(owner).text);
        add_root(files, path_folder(real.text).text);
    }
    watch(files, path);
    Place place = judge(files, path, err);
    while (files->roots.count > root_count) free(files->roots.items[--files->roots.count]);
    return place;
}

bool disk_view_read_text(DiskView *files, const char *path, FileStamp stamp, Buffer *text,
                         Error *err) {
    FileChanges *known = find_watch(files, path);
    if (known && !file_stamp_equal(known->stamp, stamp)) known = NULL;
    if (known && known->text) {
        buffer_add_text(text, known->text);
        return !text->failed || error_set(err, "out of memory");
    }
    if (!file_read_text(path, SIZE_MAX, text, err)) return false;
    if (strlen(text->data) != text->size) return error_set(err, "'%s' is not UTF-8 text", path);
    if (known && files->kept_bytes + text->size <= MAX_KEPT_BYTES) {
        known->text = memory_copy_text(text->data);
        files->kept_bytes += text->size;
    }
    return true;
}

DiskObserver disk_view_observe(DiskView *files, DiskObserver observer) {
    DiskObserver before = files->observer;
    files->observer = observer;
    return before;
}

size_t disk_view_count(const DiskView *files) { return files->watch_count; }

const char *disk_view_path(const DiskView *files, size_t index) {
    return files->watches[index].path;
}

bool disk_view_changed(const DiskView *files) {
    for (size_t i = 0; i < files->watch_count; i++)
        if (!file_stamp_equal(files->watches[i].stamp, file_stamp(files->watches[i].path)))
            return true;
    return false;
}
