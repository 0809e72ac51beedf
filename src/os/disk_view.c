#include "os/disk_view.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/bundle.h"

#include <stdlib.h>
#include <string.h>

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
    bool permitted;    // found within the sandbox, for as long as it has that stamp
    uint64_t identity; // 0 until it is asked for
    char *text;        // as it was read with that stamp, or NULL
} WatchedPlace;

struct DiskView {
    Names roots; // with links resolved
    Names granted;
    bool trust, confined;
    WatchedPlace *watches;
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

static void add_root(DiskView *view, const char *folder) {
    Path real;
    if (disk_real_path(folder, &real)) names_add(&view->roots, real.text);
}

DiskView *disk_view_create(const char *scene_folder, const Access *access) {
    DiskView *view = memory_zeroed(1, sizeof *view);
    add_root(view, scene_folder);
    add_root(view, ".");
    for (size_t i = 0; i < COUNT_OF(BUNDLED_FOLDERS); i++)
        add_root(view, bundle_path(BUNDLED_FOLDERS[i]).text);
    for (size_t i = 0; access && access->folders && access->folders[i]; i++)
        add_root(view, access->folders[i]);
    view->trust = access && access->trust;
    view->confined = access && access->confined;
    return view;
}

void disk_view_destroy(DiskView *view) {
    if (!view) return;
    names_free(&view->roots);
    names_free(&view->granted);
    for (size_t i = 0; i < view->watch_count; i++) {
        free(view->watches[i].path);
        free(view->watches[i].text);
    }
    free(view->watches);
    free(view);
}

void disk_view_grant(DiskView *view, const char *path) {
    if (*path && !names_have(&view->granted, path)) names_add(&view->granted, path);
}

static bool is_granted(const DiskView *view, const char *path) {
    return !view->confined && names_have(&view->granted, path);
}

static WatchedPlace *find_watch(const DiskView *view, const char *path) {
    uint64_t hash = hash_text(0, path);
    for (size_t i = 0; i < view->watch_count; i++)
        if (view->watches[i].hash == hash && strcmp(view->watches[i].path, path) == 0)
            return &view->watches[i];
    return NULL;
}

// Returns the path's watch, unless the file has changed since that began or there is no room.
static WatchedPlace *watch(DiskView *view, const char *path) {
    FileStamp stamp = file_stamp(path);
    if (view->observer.notice) view->observer.notice(view->observer.data, path, stamp);
    WatchedPlace *known = find_watch(view, path);
    if (known) return file_stamp_equal(known->stamp, stamp) ? known : NULL;
    if (view->watch_count == MAX_WATCHED) return NULL;
    view->watches =
        memory_grow(view->watches, view->watch_count, &view->watch_capacity, sizeof(WatchedPlace));
    view->watches[view->watch_count] =
        (WatchedPlace){.path = memory_copy_text(path), .hash = hash_text(0, path), .stamp = stamp};
    return &view->watches[view->watch_count++];
}

// Resolves links in as much of `path` as exists, and returns whether all of it does.
static bool resolve(const char *path, Path *real) {
    if (disk_real_path(path, real)) return true;
    Path known = path_from(path), start;
    const char *rest;
    do {
        char *slash = strrchr(known.text, '/');
        rest = slash ? path + (slash - known.text) + 1 : path;
        if (slash && slash > known.text) {
            *slash = '\0';
        } else {
            if (!disk_real_path(slash ? "/" : ".", &start)) start = path_from("/");
            break;
        }
    } while (!disk_real_path(known.text, &start));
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
static bool permits(const DiskView *view, const char *path, const char *real, Error *err) {
    if (view->trust || is_granted(view, path)) return true;
    bool hidden = false;
    for (size_t i = 0; i < view->roots.count; i++) {
        const char *root = view->roots.items[i];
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

static Place judge(const DiskView *view, const char *path, Error *err) {
    if (!*path) return PLACE_MISSING;
    Path real;
    bool exists = resolve(path, &real);
    if (!permits(view, path, real.text, err)) return exists ? PLACE_REFUSED : PLACE_OUTSIDE;
    DiskKind kind = exists ? disk_kind(real.text) : DISK_MISSING;
    if (kind == DISK_MISSING) return PLACE_MISSING;
    if (kind == DISK_FILE) return PLACE_FOUND;
    error_set(err, "cannot read '%s': not a regular file", path);
    return PLACE_REFUSED;
}

// Following links is slow, most places tried are empty, and many shaders include the same files.
Place disk_view_try(DiskView *view, const char *path, Error *err) {
    WatchedPlace *known = watch(view, path);
    if (known && file_stamp_equal(known->stamp, (FileStamp){0})) return PLACE_MISSING;
    if (known && known->permitted) return PLACE_FOUND;
    Place place = judge(view, path, err);
    if (known) known->permitted = place == PLACE_FOUND;
    return place == PLACE_OUTSIDE ? PLACE_MISSING : place;
}

bool disk_view_would_refuse(const DiskView *view, const char *path, Error *err) {
    return judge(view, path, err) == PLACE_OUTSIDE;
}

bool disk_view_find(DiskView *view, const char *folder, const char *name, Path *found, Error *err) {
    if (!*name) return error_set(err, "the path is empty");
    Path first = path_join(folder, name);
    if (names_have(&view->granted, name)) first = path_from(name);
    if (!*first.text) return error_set(err, "the path '%.60s...' is too long", name);
    Place place = disk_view_try(view, first.text, err);
    if (place == PLACE_FOUND) *found = first;
    if (place == PLACE_FOUND || place == PLACE_REFUSED) return place == PLACE_FOUND;

    for (size_t i = 0; !path_is_absolute(name) && i < COUNT_OF(BUNDLED_FOLDERS); i++) {
        Path path = path_join(bundle_path(BUNDLED_FOLDERS[i]).text, name);
        Error ignored;
        if (disk_view_try(view, path.text, &ignored) != PLACE_FOUND) continue;
        *found = path;
        return true;
    }
    if (disk_view_would_refuse(view, first.text, err)) return false;
    if (strcmp(first.text, name) == 0) return error_set(err, "cannot find '%s'", name);
    return error_set(err, "cannot find '%s' in '%s' or the bundled folders", name, folder);
}

Place disk_view_try_beside(DiskView *view, const char *owner, const char *path, Error *err) {
    size_t root_count = view->roots.count;
    Path real;
    if (is_granted(view, owner) && disk_real_path(owner, &real)) {
        add_root(view, path_folder(owner).text);
        add_root(view, path_folder(real.text).text);
    }
    watch(view, path);
    Place place = judge(view, path, err);
    while (view->roots.count > root_count) free(view->roots.items[--view->roots.count]);
    return place;
}

bool disk_view_read_text(DiskView *view, const char *path, FileStamp stamp, Buffer *text,
                         Error *err) {
    WatchedPlace *known = find_watch(view, path);
    if (known && !file_stamp_equal(known->stamp, stamp)) known = NULL;
    if (known && known->text) {
        buffer_add_text(text, known->text);
        return !text->failed || error_set(err, "out of memory");
    }
    if (!file_read_text(path, SIZE_MAX, text, err)) return false;
    if (strlen(text->data) != text->size) return error_set(err, "'%s' is not UTF-8 text", path);
    if (known && view->kept_bytes + text->size <= MAX_KEPT_BYTES) {
        known->text = memory_copy_text(text->data);
        view->kept_bytes += text->size;
    }
    return true;
}

uint64_t disk_view_identity(DiskView *view, const char *path) {
    WatchedPlace *known = find_watch(view, path);
    if (known && known->identity) return known->identity;
    Path real;
    uint64_t identity = hash_text(0, disk_real_path(path, &real) ? real.text : path);
    if (known) known->identity = identity;
    return identity;
}

DiskObserver disk_view_observe(DiskView *view, DiskObserver observer) {
    DiskObserver before = view->observer;
    view->observer = observer;
    return before;
}

size_t disk_view_count(const DiskView *view) { return view->watch_count; }

const char *disk_view_path(const DiskView *view, size_t index) { return view->watches[index].path; }

bool disk_view_changed(const DiskView *view) {
    for (size_t i = 0; i < view->watch_count; i++)
        if (!file_stamp_equal(view->watches[i].stamp, file_stamp(view->watches[i].path)))
            return true;
    return false;
}
