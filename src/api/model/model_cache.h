// Models on the GPU, loaded again only when their file, or one that it names, has changed.
#pragma once

#include "api/model/upload.h"
#include "media/model/model.h"
#include "os/disk_view.h"

// A file that the importer asked for.
typedef struct {
    char *path;
    Place place;
    FileStamp stamp;
} Reference;

typedef struct {
    int holders;
    Model model;   // without its parts' geometry
    Mesh **meshes; // one for each part, or one for the whole
    size_t mesh_count, bytes;
    UploadedRig rig; // empty for the whole
    Reference *references;
    size_t reference_count, reference_capacity;
    uint64_t version; // of all its files
} CachedModel;

// `path` comes from disk_view_find. The files that the model names go through `files` on every
// call.
CachedModel *model_cache_acquire(DiskView *files, const char *path, bool whole, Error *err);
void model_cache_release(CachedModel *cached); // takes NULL

// Looks for a picture that the model at `path` names, in the ways that exporters spell it.
Place model_cache_find_picture(const CachedModel *cached, DiskView *files, const char *path,
                               const char *name, Path *found, Error *err);
