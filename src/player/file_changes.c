#include "player/file_changes.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

// Longer than the clock of a file system ticks, so that a second save cannot share a stamp with
// one that we have read.
static const double SETTLE_S = 0.025;
// A file that has just become empty or gone missing is most likely in the middle of a save.
static const double SETTLE_EMPTY_S = 0.5;

void file_changes_add(FileChanges *changes, const char *path) {
    changes->items =
        memory_grow(changes->items, changes->count, &changes->capacity, sizeof(Watched));
    changes->items[changes->count++] = (Watched){memory_copy_text(path), file_stamp(path)};
}

static void add_from(FileChanges *changes, const DiskView *files, size_t first) {
    for (size_t i = first; i < disk_view_count(files); i++)
        file_changes_add(changes, disk_view_path(files, i));
}

void file_changes_also(FileChanges *changes, const DiskView *files) { add_from(changes, files, 0); }

void file_changes_extend(FileChanges *changes, const DiskView *files) {
    if (changes->count >= disk_view_count(files)) return;
    add_from(changes, files, changes->count);
    // Asked after stamping, so that no save can fall between the scene's stamps and ours.
    if (disk_view_changed(files)) changes->stale = true;
}

bool file_changes_changed(const FileChanges *changes) {
    for (size_t i = 0; i < changes->count; i++) {
        if (!file_stamp_equal(file_stamp(changes->items[i].path), changes->items[i].stamp))
            return true;
    }
    return changes->stale;
}

ChangeState file_changes_poll(FileChanges *changes, double now_s) {
    disk_reenter_working_folder();
    bool changed = changes->stale, emptied = false;
    uint64_t fingerprint = 0;
    for (size_t i = 0; i < changes->count; i++) {
        FileStamp stamp = file_stamp(changes->items[i].path);
        fingerprint = hash_bytes(fingerprint, &stamp, sizeof stamp);
        if (file_stamp_equal(stamp, changes->items[i].stamp)) continue;
        changed = true;
        if (stamp.size == 0) emptied = true;
    }
    if (fingerprint != changes->fingerprint) changes->still_since_s = now_s;
    changes->fingerprint = fingerprint;
    if (!changed) return CHANGE_QUIET;
    bool settled = now_s - changes->still_since_s >= (emptied ? SETTLE_EMPTY_S : SETTLE_S);
    return settled ? CHANGE_SAVED : CHANGE_SETTLING;
}

void file_changes_free(FileChanges *changes) {
    for (size_t i = 0; i < changes->count; i++) free(changes->items[i].path);
    free(changes->items);
    *changes = (FileChanges){0};
}
