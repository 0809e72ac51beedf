// Notices that files were saved, and waits for the editor to finish.
#pragma once

#include "base/files.h"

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
} Watch;

typedef enum { WATCH_QUIET, WATCH_SETTLING, WATCH_SAVED } WatchState;

// Watches those of a scene's places that come after the ones that it already has.
void watch_extend(Watch *watch, const Files *files);
// Also watches another scene's places, as they are now. Nothing can be extended after this.
void watch_also(Watch *watch, const Files *files);
bool watch_changed(const Watch *watch);
// WATCH_SAVED once files have changed and then stood still. Look again soon while they settle.
WatchState watch_poll(Watch *watch, double now_s);
void watch_free(Watch *watch);
