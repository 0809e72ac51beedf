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

// What a bump map was found to be.
typedef struct {
    uint64_t version; // of its file; 0 until it is looked at
    bool holds_normals;
} BumpVerdict;

typedef struct {
    int holders;
    Model model;   // without its parts' geometry
    Mesh **meshes; // one for each part, or one for the whole
    size_t mesh_count, bytes;
    UploadedRig rig; // empty for the whole
    Reference *references;
    size_t reference_count, reference_capacity;
    uint64_t version;   // of all its files
    BumpVerdict *bumps; // for each picture
} CachedModel;

// `path` comes from disk_view_find. The files that the model names go through `files` on every
// call.
CachedModel *model_cache_acquire(DiskView *files, const char *path, bool whole, Error *err);
void model_cache_release(CachedModel *cached); // takes NULL

// Looks for a picture that the model at `path` names, in the ways that exporters spell it.
Place model_cache_find_picture(const CachedModel *cached, DiskView *files, const char *path,
                               const char *name, Path *found, Error *err);
// Whether a picture, found at `file`, is a normal map. One that cannot be decoded counts as none.
bool model_cache_holds_normals(CachedModel *cached, size_t picture, const char *file);
