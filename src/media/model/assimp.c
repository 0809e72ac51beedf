#include "media/model/assimp.h"

#include "base/memory.h"
#include "base/path.h"
#include "os/library.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

// Computed normals are smooth across gentler edges than this, in degrees.
static const float CREASE_ANGLE = 50;

// Its structures change between major versions, so the library must be the one of our headers.
// Those of early 5.x do not say which they are.
#if __has_include(<assimp/revision.h>)
#include <assimp/revision.h>
#else
#define VER_MAJOR 5
#endif

Assimp assimp;

bool assimp_open(Error *err) {
    if (assimp.import) return true;
    const LibraryFunction functions[] = {
        {"aiImportFileExWithProperties", &assimp.import},
        {"aiGetErrorString", &assimp.last_error},
        {"aiCreatePropertyStore", &assimp.create_properties},
        {"aiSetImportPropertyInteger", &assimp.set_integer},
        {"aiSetImportPropertyFloat", &assimp.set_float},
        {"aiGetMaterialFloatArray", &assimp.material_floats},
        {"aiGetMaterialIntegerArray", &assimp.material_integers},
        {"aiGetMaterialString", &assimp.material_string},
    };
    return library_load("assimp", VER_MAJOR, functions, COUNT_OF(functions), err) ||
           error_prefix(err, "models need the assimp library: ");
}

// assimp's view of the disk. It opens each file several times, so they are kept.

typedef struct Fetched {
    const char *name;
    Buffer contents;
    struct Fetched *next;
} Fetched;

typedef struct {
    struct aiFileIO io;
    const ModelFiles *files;
    Fetched *fetched;
} Disk;

typedef struct {
    struct aiFile file;
    const Buffer *contents;
    size_t position;
} Reader;

static size_t reader_size(struct aiFile *file) { return ((Reader *)file)->contents->size; }

static size_t reader_tell(struct aiFile *file) { return ((Reader *)file)->position; }

static size_t reader_read(struct aiFile *file, char *to, size_t size, size_t count) {
    Reader *reader = (Reader *)file;
    size_t left = size ? (reader_size(file) - reader->position) / size : 0;
    if (count > left) count = left;
    memcpy(to, reader->contents->data + reader->position, size * count);
    reader->position += size * count;
    return count;
}

static enum aiReturn reader_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    if (origin == aiOrigin_CUR) offset += reader_tell(file);
    if (origin == aiOrigin_END) offset += reader_size(file);
    if (offset > reader_size(file)) return aiReturn_FAILURE;
    ((Reader *)file)->position = offset;
    return aiReturn_SUCCESS;
}

static const Buffer *fetch(Disk *disk, const char *name) {
    for (const Fetched *known = disk->fetched; known; known = known->next)
        if (strcmp(known->name, name) == 0) return &known->contents;
    Buffer contents = {0};
    Error told; // whoever fetches keeps the reason
    if (!disk->files->read(disk->files->data, name, &contents, &told)) return NULL;
    if (path_has_extension(name, ".mtl")) model_format_tidy(&contents);
    Fetched *fetched = memory_zeroed(1, sizeof *fetched);
    *fetched = (Fetched){memory_copy_text(name), contents, disk->fetched};
    disk->fetched = fetched;
    return &fetched->contents;
}

static struct aiFile *disk_open(struct aiFileIO *io, const char *name, const char *mode) {
    const Buffer *contents = mode[0] == 'r' ? fetch((Disk *)io, name) : NULL;
    if (!contents) return NULL;
    Reader *reader = memory_zeroed(1, sizeof *reader);
    reader->contents = contents;
    reader->file = (struct aiFile){.ReadProc = reader_read,
                                   .TellProc = reader_tell,
                                   .FileSizeProc = reader_size,
                                   .SeekProc = reader_seek};
    return &reader->file;
}

static void disk_close(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

static unsigned processing_steps(ModelFormat format) {
    unsigned steps =
        aiProcess_Triangulate | aiProcess_SortByPType | aiProcess_JoinIdenticalVertices;
    // Many programs write zeros for an STL's normals; its winding always tells.
    if (format == MODEL_STL) return steps | aiProcess_ForceGenNormals | aiProcess_GenNormals;
    return steps | aiProcess_GenSmoothNormals;
}

bool assimp_import(Model *model, const char *name, ModelFormat format, const Buffer *contents,
                   const ModelFiles *files, Error *err) {
    Fetched first = {name, *contents, NULL};
    Disk disk = {{disk_open, disk_close, NULL}, files, &first};
    struct aiPropertyStore *properties = assimp.create_properties();
    assimp.set_float(properties, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_ANGLE);
    assimp.set_integer(properties, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    assimp.set_integer(properties, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    const struct aiScene *scene =
        assimp.import(name, processing_steps(format), &disk.io, properties);
    if (!scene) return error_set(err, "%s", assimp.last_error());
    if (!assimp_take_parts(model, scene, err)) return false;
    assimp_take_materials(model, scene, format);
    return true;
}
