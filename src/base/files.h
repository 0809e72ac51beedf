// One scene's view of the disk: where its names lead, what it may read, and what it has read.
#pragma once

#include "base/file.h"
#include "base/path.h"

typedef struct {
    const char *const *folders; // from --allow; ends with NULL, or is NULL
    bool trust;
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

// The places watched, in the order of first use, each with its stamp from before it was read.
size_t files_count(const Files *files);
const char *files_path(const Files *files, size_t index);
bool files_changed(const Files *files);
