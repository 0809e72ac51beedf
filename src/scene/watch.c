#include "scene/watch.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

// Longer than the clock of a file system ticks, so that a second save cannot share a stamp with
// one that we have read.
static const double SETTLE_S = 0.025;
// A file that has just become empty or gone missing is most likely in the middle of a save.
static const double SETTLE_EMPTY_S = 0.5;

static void add_from(Watch *watch, const Files *files, size_t first) {
    for (size_t i = first; i < files_count(files); i++) {
        const char *path = files_path(files, i);
        watch->items = memory_grow(watch->items, watch->count, &watch->capacity, sizeof(Watched));
        watch->items[watch->count++] = (Watched){memory_copy_text(path), file_stamp(path)};
    }
}

void watch_also(Watch *watch, const Files *files) { add_from(watch, files, 0); }

void watch_extend(Watch *watch, const Files *files) {
    if (watch->count >= files_count(files)) return;
    add_from(watch, files, watch->count);
    // Asked after stamping, so that no save can fall between the scene's stamps and ours.
    if (files_changed(files)) watch->stale = true;
}

bool watch_changed(const Watch *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        if (!file_stamp_equal(file_stamp(watch->items[i].path), watch->items[i].stamp)) return true;
    }
    return watch->stale;
}

WatchState watch_poll(Watch *watch, double now_s) {
    bool changed = watch->stale, emptied = false;
    uint64_t fingerprint = 0;
    for (size_t i = 0; i < watch->count; i++) {
        FileStamp stamp = file_stamp(watch->items[i].path);
        fingerprint = hash_bytes(fingerprint, &stamp, sizeof stamp);
        if (file_stamp_equal(stamp, watch->items[i].stamp)) continue;
        changed = true;
        if (stamp.size == 0) emptied = true;
    }
    if (fingerprint != watch->fingerprint) watch->still_since_s = now_s;
    watch->fingerprint = fingerprint;
    if (!changed) return WATCH_QUIET;
    bool settled = now_s - watch->still_since_s >= (emptied ? SETTLE_EMPTY_S : SETTLE_S);
    return settled ? WATCH_SAVED : WATCH_SETTLING;
}

void watch_free(Watch *watch) {
    for (size_t i = 0; i < watch->count; i++) free(watch->items[i].path);
    free(watch->items);
    *watch = (Watch){0};
}
