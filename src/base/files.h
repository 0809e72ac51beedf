// One scene's view of the disk: where its names lead, what it may read, and what it has read.
#pragma once

#include "base/file.h"
#include "base/path.h"

typedef struct {
    const char *const *folders; // from --allow; ends with NULL, or is NULL
    bool trust;
    bool confined; // a script chose the paths given to files_grant, so they open nothing more
} Access;

typedef struct Files Files;

// The scene may read under `scene_folder`, the working directory, the bundle and `access`.
Files *files_create(const char *scene_folder, const Access *access);
void files_destroy(Files *files);

// Marks a path that the user gave, on the command line or by --set. From then on that very name
// resolves from the working directory, and may be read wherever it is.
void files_grant(Files *files, const char *path);

// Looks for `name` in `folder`, then in the bundled shaders, assets and scripts. Fails if it is
// missing or the sandbox refuses it. Every place tried is watched from then on, also on failure.
bool files_find(Files *files, const char *folder, const char *name, Path *found, Error *err);

// The last two fill in `err`. PLACE_OUTSIDE is a missing file that would be refused.
typedef enum { PLACE_FOUND, PLACE_MISSING, PLACE_OUTSIDE, PLACE_REFUSED } Place;

// One step of files_find, for a search with an order of its own. A missing file is
// PLACE_MISSING wherever it is; once the search has failed, files_would_refuse may say more.
Place files_try(Files *files, const char *path, Error *err);
bool files_would_refuse(const Files *files, const char *path, Error *err);

// For a file that `owner` names, such as a model's buffer. If the user gave `owner`, what is under
// its folder may be read too.
Place files_try_beside(Files *files, const char *owner, const char *path, Error *err);

// Reads a file that was found, and now has `stamp`, into an empty buffer. Since many shaders
// include the same files, the text is kept for the next call.
bool files_read_text(Files *files, const char *path, FileStamp stamp, Buffer *text, Error *err);

// Until it is replaced, `notice` hears of every place tried, also of those already watched.
typedef struct {
    void (*notice)(void *data, const char *path, FileStamp stamp); // may be NULL
    void *data;
} FilesObserver;
FilesObserver files_observe(Files *files, FilesObserver observer); // returns the one before

// The places watched, in the order of first use, each with its stamp from before it was read.
size_t files_count(const Files *files);
const char *files_path(const Files *files, size_t index);
bool files_changed(const Files *files);
