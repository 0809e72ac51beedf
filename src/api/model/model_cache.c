#include "api/model/model_cache.h"

#include "api/core/loaded.h"
#include "base/hash.h"
#include "base/limits.h"
#include "base/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    CachedModel *cached;
    DiskView *files;
    const char *path;
    Error refusal; // the first
} Loading;

// A name from a model: it may have Windows' slashes, and in glTF it is a URI.
static Path as_path(const char *name, bool unescape) {
    Path path = path_from(name);
    char *to = path.text;
    for (const char *from = path.text; *from; from++, to++) {
        if (unescape && *from == '%' && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            *to = (char)strtol((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to = (char)(*from == '\\' ? '/' : *from);
        }
    }
    *to = '\0';
    return path;
}

static Place try_reference(Loading *loading, const char *name, Path *path, Error *err) {
    CachedModel *cached = loading->cached;
    *path = path_join(path_folder(loading->path).text, name);
    FileStamp stamp = file_stamp(path->text);
    Place place = disk_view_try_beside(loading->files, loading->path, path->text, err);
    cached->references = memory_grow(cached->references, cached->reference_count,
                                     &cached->reference_capacity, sizeof(Reference));
    cached->references[cached->reference_count++] =
        (Reference){memory_copy_text(path->text), place, stamp};
    cached->version = hash_bytes(cached->version, &stamp, sizeof stamp);
    return place;
}

static bool read_reference(void *data, const char *name, Buffer *contents, Error *err) {
    Loading *loading = data;
    while (strncmp(name, "./", 2) == 0) name += 2;
    Path path;
    Place place = try_reference(loading, as_path(name, false).text, &path, err);
    if (place == PLACE_MISSING && strchr(name, '%'))
        place = try_reference(loading, as_path(name, true).text, &path, err);
    if (place == PLACE_FOUND)
        return file_read(path.text, (size_t)limit_get(LIMIT_GPU_MEMORY), contents, err);
    if (place == PLACE_REFUSED && !loading->refusal.message[0]) loading->refusal = *err;
    return place == PLACE_MISSING && error_set(err, "cannot find '%s'", path.text);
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
        model_free(model);
        return merged && add_mesh(cached, &geometry, err);
    }
    for (size_t i = 0; i < model->picture_count; i++) cached->bytes += model->pictures[i].size;
    for (size_t i = 0; !model->shape_count && i < model->part_count; i++)
        model->parts[i].shape = MODEL_NONE;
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

Place model_cache_find_picture(const CachedModel *cached, DiskView *files, const char *path,
                               const char *name, Path *found, Error *err) {
    Path folder = path_folder(path), spelt = as_path(name, false);
    // The last two are for a path that was true only on the artist's own machine.
    const Path candidates[] = {
        path_join(picture_folder(cached, path).text, spelt.text),
        path_join(folder.text, spelt.text),
        path_join(folder.text, as_path(name, true).text),
        path_join(folder.text, path_name(spelt.text)),
        path_join(path_join(folder.text, "textures").text, path_name(spelt.text)),
    };
    Place outcome = PLACE_MISSING;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        Error why;
        *found = candidates[i];
        Place place = disk_view_try_beside(files, path, found->text, &why);
        if (place == PLACE_FOUND) return place;
        if (place != PLACE_REFUSED || outcome == PLACE_REFUSED) continue;
        outcome = place;
        *err = why;
    }
    return outcome;
}
