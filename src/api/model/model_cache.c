#include "api/model/model_cache.h"

#include "api/core/loaded.h"
#include "api/model/model_files.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"
#include "media/image/bump.h"
#include "media/model/load.h"

#include <stdlib.h>

typedef struct {
    CachedModel *cached;
    DiskView *files;
    const char *path;
    Error refusal; // the first
} Loading;

static Place try_reference(void *data, const char *path, Error *err) {
    Loading *loading = data;
    CachedModel *cached = loading->cached;
    FileStamp stamp = file_stamp(path);
    Place place = disk_view_try_beside(loading->files, loading->path, path, err);
    cached->references = memory_grow(cached->references, cached->reference_count,
                                     &cached->reference_capacity, sizeof(Reference));
    cached->references[cached->reference_count++] =
        (Reference){memory_copy_text(path), place, stamp};
    cached->version = hash_bytes(cached->version, &stamp, sizeof stamp);
    return place;
}

static bool read_reference(void *data, const char *name, Buffer *contents, Error *err) {
    Loading *loading = data;
    ModelPlace beside = {path_folder(loading->path), name};
    Path path;
    Place place = model_files_find(&beside, 1, try_reference, loading, &path, err);
    if (place == PLACE_FOUND)
        return file_read(path.text, (size_t)limit_get(LIMIT_GPU_MEMORY), contents, err);
    if (place == PLACE_REFUSED && !loading->refusal.message[0]) loading->refusal = *err;
    return place == PLACE_MISSING &&
           error_set(err, "cannot find '%s'", path_join(beside.folder.text, name).text);
}

static bool add_mesh(CachedModel *cached, Geometry *geometry, Error *err) {
    MeshData data;
    if (!upload_take_geometry(&data, geometry, err)) return false;
    cached->bytes += mesh_data_bytes(&data);
    Mesh *mesh = mesh_create(&data, err);
    if (mesh) cached->meshes[cached->mesh_count++] = mesh;
    return mesh != NULL;
}

static bool upload(CachedModel *cached, bool whole, Error *err) {
    Model *model = &cached->model;
    cached->meshes = (Mesh **)memory_zeroed(model->part_count, sizeof(Mesh *));
    if (whole) {
        Geometry geometry;
        bool merged = model_merge(model, &geometry, err);
        Buffer warnings = model->warnings;
        model->warnings = (Buffer){0};
        model_free(model);
        model->warnings = warnings;
        return merged && add_mesh(cached, &geometry, err);
    }
    cached->bumps = memory_zeroed(model->picture_count + 1, sizeof *cached->bumps);
    for (size_t i = 0; i < model->picture_count; i++)
        cached->bytes += model->pictures[i].contents.size;
    if (!upload_rig(&cached->rig, model, err)) return false;
    cached->bytes += cached->rig.bytes;
    for (size_t i = 0; i < model->part_count; i++)
        if (!add_mesh(cached, &model->parts[i].geometry, err)) return false;
    return true;
}

static bool load(Loading *loading, bool whole, Error *err) {
    CachedModel *cached = loading->cached;
    ModelFiles files = {read_reference, loading};
    bool loaded = model_load(&cached->model, loading->path, &files, err);
    if (loading->refusal.message[0])
        return error_set(err, "cannot load '%s': %s", loading->path, loading->refusal.message);
    return loaded &&
           (upload(cached, whole, err) || error_prefix(err, "cannot load '%s': ", loading->path));
}

// Also makes this scene watch them, and asks its own sandbox.
static bool references_hold(const CachedModel *cached, DiskView *files, const char *path) {
    for (size_t i = 0; i < cached->reference_count; i++) {
        const Reference *reference = &cached->references[i];
        Error unused;
        if (disk_view_try_beside(files, path, reference->path, &unused) != reference->place ||
            !file_stamp_equal(file_stamp(reference->path), reference->stamp))
            return false;
    }
    return true;
}

static void release(void *cached) { model_cache_release(cached); }

CachedModel *model_cache_acquire(DiskView *files, const char *path, bool whole, Error *err) {
    uint64_t key = hash_text(hash_text(0, whole ? "mesh" : "model"), path);
    uint64_t version = loaded_stamp(0, path);
    CachedModel *cached = loaded_find(key, version);
    if (!cached || !references_hold(cached, files, path)) {
        cached = memory_zeroed(1, sizeof *cached);
        *cached = (CachedModel){.holders = 1, .version = version};
        if (!load(&(Loading){.cached = cached, .files = files, .path = path}, whole, err)) {
            model_cache_release(cached);
            return NULL;
        }
        loaded_keep((Loaded){key, version, cached, release, cached->bytes});
    }
    cached->holders++;
    return cached;
}

void model_cache_release(CachedModel *cached) {
    if (!cached || --cached->holders) return;
    for (size_t i = 0; i < cached->mesh_count; i++) mesh_release(cached->meshes[i]);
    for (size_t i = 0; i < cached->reference_count; i++) free(cached->references[i].path);
    upload_free_rig(&cached->rig);
    model_free(&cached->model);
    free((void *)cached->meshes);
    free(cached->references);
    free(cached->bumps);
    free(cached);
}

// An MTL file names pictures from its own folder.
static Path picture_folder(const CachedModel *cached, const char *path) {
    for (size_t i = 0; i < cached->reference_count; i++) {
        const Reference *reference = &cached->references[i];
        if (reference->place == PLACE_FOUND && path_has_extension(reference->path, ".mtl"))
            return path_folder(reference->path);
    }
    return path_folder(path);
}

static Place try_picture(void *data, const char *path, Error *err) {
    const Loading *loading = data;
    return disk_view_try_beside(loading->files, loading->path, path, err);
}

Place model_cache_find_picture(const CachedModel *cached, DiskView *files, const char *path,
                               const char *name, Path *found, Error *err) {
    Path folder = path_folder(path), in_textures = path_join("textures", path_foreign_name(name));
    // The last two are for a path that was true only on the artist's own machine.
    const ModelPlace places[] = {{picture_folder(cached, path), name},
                                 {folder, name},
                                 {folder, path_foreign_name(name)},
                                 {folder, in_textures.text}};
    return model_files_find(places, COUNT_OF(places), try_picture,
                            &(Loading){.files = files, .path = path}, found, err);
}

bool model_cache_holds_normals(CachedModel *cached, size_t picture, const char *file) {
    BumpVerdict *verdict = &cached->bumps[picture];
    uint64_t version = loaded_stamp(hash_text(0, file), file);
    if (verdict->version != version) {
        Image image;
        Error unused;
        *verdict =
            (BumpVerdict){version, image_load(&image, file, &unused) && bump_holds_normals(&image)};
        image_free(&image);
    }
    return verdict->holds_normals;
}
