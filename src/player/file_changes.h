// Notices that files were saved, and waits for the editor to finish.
#pragma once

#include "os/disk_view.h"

typedef struct {
    char *path;
    FileStamp stamp;
} Watched;

typedef struct {
    Watched *items;
    size_t count, capacity;
    bool stale;           // a file changed before it came to be watched
    uint64_t fingerprint; // of the stamps at the last look
    double still_since_s;
} FileChanges;

typedef enum { CHANGE_QUIET, CHANGE_SETTLING, CHANGE_SAVED } ChangeState;

void file_changes_add(FileChanges *changes, const char *path); // as it is now
// Watches those of a scene's places that come after the ones that it already has.
void file_changes_extend(FileChanges *changes, const DiskView *files);
// Also watches another scene's places, as they are now. Nothing can be extended after this.
void file_changes_also(FileChanges *changes, const DiskView *files);
bool file_changes_changed(const FileChanges *changes);
// CHANGE_SAVED once files have changed and then stood still. Look again soon while they settle.
ChangeState file_changes_poll(FileChanges *changes, double now_s);
void file_changes_free(FileChanges *changes);
