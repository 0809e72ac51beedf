// One scene's view of the disk: where its names lead, what it may read, and what it has read.
#pragma once

#include "base/path.h"
#include "os/file.h"

typedef struct {
    const char *const *folders; // from --allow; ends with NULL, or is NULL
    bool trust;
    bool confined; // a script chose the paths given to disk_view_grant, so they open nothing more
} Access;

typedef struct DiskView DiskView;

// The scene may read under `scene_folder`, the working directory, the bundle and `access`.
DiskView *disk_view_create(const char *scene_folder, const Access *access);
void disk_view_destroy(DiskView *view);

// Marks a path that the user gave, on the command line or by --set. From then on that very name
// resolves from the working directory, and may be read wherever it is.
void disk_view_grant(DiskView *view, const char *path);

// Looks for `name` in `folder`, then in the bundled shaders, assets and scripts. Fails if it is
// missing or the sandbox refuses it. Every place tried is watched from then on, also on failure.
bool disk_view_find(DiskView *view, const char *folder, const char *name, Path *found, Error *err);

// The last two fill in `err`. PLACE_OUTSIDE is a missing file that would be refused.
typedef enum { PLACE_FOUND, PLACE_MISSING, PLACE_OUTSIDE, PLACE_REFUSED } Place;

// One step of disk_view_find, for a search with an order of its own. A missing file is
// PLACE_MISSING wherever it is; once the search has failed, disk_view_would_refuse may say more.
Place disk_view_try(DiskView *view, const char *path, Error *err);
bool disk_view_would_refuse(const DiskView *view, const char *path, Error *err);

// For a file that `owner` names, such as a model's buffer. If the user gave `owner`, what is under
// its folder may be read too.
Place disk_view_try_beside(DiskView *view, const char *owner, const char *path, Error *err);

// Reads a file that was found, and now has `stamp`, into an empty buffer. Since many shaders
// include the same files, the text is kept for the next call.
bool disk_view_read_text(DiskView *view, const char *path, FileStamp stamp, Buffer *text,
                         Error *err);

// The same number for a file whatever name or link leads to it.
uint64_t disk_view_identity(DiskView *view, const char *path);

// Until it is replaced, `notice` hears of every place tried, also of those already watched.
typedef struct {
    void (*notice)(void *data, const char *path, FileStamp stamp); // may be NULL
    void *data;
} DiskObserver;
DiskObserver disk_view_observe(DiskView *view, DiskObserver observer); // returns the one before

// The places watched, in the order of first use, each with its stamp from before it was read.
size_t disk_view_count(const DiskView *view);
const char *disk_view_path(const DiskView *view, size_t index);
bool disk_view_changed(const DiskView *view);
