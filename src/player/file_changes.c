#include "player/file_changes.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

// Longer than the clock of a file system ticks, so that a second save cannot share a stamp with
// one that we have read.
static const double SETTLE_S = 0.025;
// A file that has just become empty or gone missing is most likely in the middle of a save.
static const double SETTLE_EMPTY_S = 0.5;

static void add_from(FileChanges *watch, const DiskView *files, size_t first) {
    for (size_t i = first; i < disk_view_count(files); i++) {
        const char *path = disk_view_path(files, i);
        watch->items = memory_grow(watch->items, watch->count, &watch->capacity, sizeof(Watched));
        watch->items[watch->count++] = (Watched){memory_copy_text(path), file_stamp(path)};
    }
}

void file_changes_also(FileChanges *watch, const DiskView *files) { add_from(watch, files, 0); }

void file_changes_extend(FileChanges *watch, const DiskView *files) {
    if (watch->count >= disk_view_count(files)) return;
    add_from(watch, files, watch->count);
    // Asked after stamping, so that no save can fall between the scene's stamps and ours.
    if (disk_view_changed(files)) watch->stale = true;
}

bool file_changes_changed(const FileChanges *watch) {
    for (size_t i = 0; i < watch->count; i++) {
        if (!file_stamp_equal(file_stamp(watch->items[i].path), watch->items[i].stamp)) return true;
    }
    return watch->stale;
}

ChangeState file_changes_poll(FileChanges *watch, double now_s) {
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
    if (!changed) return CHANGE_QUIET;
    bool settled = now_s - watch->still_since_s >= (emptied ? SETTLE_EMPTY_S : SETTLE_S);
    return settled ? CHANGE_SAVED : CHANGE_SETTLING;
}

void file_changes_free(FileChanges *watch) {
    for (size_t i = 0; i < watch->count; i++) free(watch->items[i].path);
    free(watch->items);
    *watch = (FileChanges){0};
}
