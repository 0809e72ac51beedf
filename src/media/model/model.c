// assimp crashes or hangs on some damaged files, so it runs in a child process. The child asks us
// for each further file that it wants, and at last sends the model or an error.
#include "media/model/model.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/path.h"
#include "media/model/assimp.h"
#include "os/child.h"
#include "os/file.h"
#include "os/interrupt.h"

#include <stdlib.h>
#include <string.h>

typedef enum { MESSAGE_FILE, MESSAGE_ERROR, MESSAGE_MODEL } Message;

// A hang should end soon, and a large model not at all. Sound files read ten times as fast as this.
static const double SHARE_OF_LOAD_TIME = 0.1, BYTES_PER_SHARE = 1e6;

typedef struct {
    const char *name;
    ModelFormat format;
    Buffer contents;
    Child *self;
    size_t bytes_read;
} Import;

// In the child

static void allow_for(Import *import, size_t more_bytes) {
    import->bytes_read += more_bytes;
    double shares = 1 + (double)import->bytes_read / BYTES_PER_SHARE;
    child_allow_time(shares * SHARE_OF_LOAD_TIME * limit_get(LIMIT_LOAD_TIME));
}

static bool send_message(const Child *self, Message message, const char *text) {
    return child_send(self, &message, sizeof message) && child_send_block(self, text, strlen(text));
}

static bool ask_for_file(void *data, const char *name, Buffer *contents, Error *err) {
    Import *import = data;
    bool found = false;
    if (!send_message(import->self, MESSAGE_FILE, name) ||
        !child_receive(import->self, &found, sizeof found) || !found ||
        !child_receive_block(import->self, contents))
        return error_set(err, "cannot read '%s'", name);
    allow_for(import, contents->size);
    return true;
}

static void send_model(const Child *self, const Model *model) {
    send_message(self, MESSAGE_MODEL, "");
    child_send(self, model, sizeof *model);
    child_send(self, model->materials, model->material_count * sizeof *model->materials);
    for (size_t i = 0; i < model->picture_count; i++)
        child_send_block(self, model->pictures[i].data, model->pictures[i].size);
    for (size_t i = 0; i < model->part_count; i++) {
        const Geometry *geometry = &model->parts[i].geometry;
        child_send(self, &model->parts[i], sizeof *model->parts);
        child_send(self, geometry->vertices, geometry->vertex_count * sizeof(Vertex));
        child_send(self, geometry->indices, geometry->index_count * sizeof(uint32_t));
    }
}

static void run_import(Child *self) {
    Import import = {.self = self};
    Buffer name = {0};
    if (!child_receive_block(self, &name) ||
        !child_receive(self, &import.format, sizeof import.format) ||
        !child_receive_block(self, &import.contents))
        return;
    allow_for(&import, import.contents.size);
    Model model = {0};
    Error err;
    if (assimp_open(&err) && assimp_import(&model, name.data, import.format, &import.contents,
                                           &(ModelFiles){ask_for_file, &import}, &err))
        send_model(self, &model);
    else
        send_message(self, MESSAGE_ERROR, err.message);
}

const ChildJob MODEL_JOB = {"model", run_import};

// In the parent, which takes nothing on trust: a bad file may have scribbled on the child's memory.

#define END_TEXT(array) ((array)[sizeof(array) - 1] = '\0')

static bool receive_material(const Child *child, const Model *model, ModelMaterial *material) {
    if (!child_receive(child, material, sizeof *material)) return false;
    END_TEXT(material->name);
    for (int kind = 0; kind < MAP_COUNT; kind++) {
        END_TEXT(material->maps[kind].file);
        if ((size_t)material->maps[kind].embedded > model->picture_count) return false;
    }
    return (unsigned)material->alpha <= ALPHA_BLEND;
}

static bool receive_part(const Child *child, const Model *model, ModelPart *part, Error *err) {
    ModelPart sent;
    if (!child_receive(child, &sent, sizeof sent)) return false;
    *part = sent;
    END_TEXT(part->name);
    Geometry *geometry = &part->geometry;
    if (!geometry_create(geometry, sent.geometry.vertex_count, sent.geometry.index_count, err))
        return false;
    geometry->mode = sent.geometry.mode;
    if (!child_receive(child, geometry->vertices, geometry->vertex_count * sizeof(Vertex)) ||
        !child_receive(child, geometry->indices, geometry->index_count * sizeof(uint32_t)))
        return false;
    for (size_t i = 0; i < geometry->index_count; i++)
        if (geometry->indices[i] >= geometry->vertex_count) return false;
    return geometry->index_count && part->material < model->material_count &&
           (unsigned)geometry->mode <= MODE_POINTS;
}

static bool receive_model(const Child *child, Model *model, Error *err) {
    Model sent;
    if (!child_receive(child, &sent, sizeof sent) || !sent.part_count) return false;
    model->parts = calloc(sent.part_count, sizeof *model->parts);
    model->materials = calloc(sent.material_count + 1, sizeof *model->materials);
    model->pictures = calloc(sent.picture_count + 1, sizeof *model->pictures);
    if (!model->parts || !model->materials || !model->pictures) return false;
    model->part_count = sent.part_count;
    model->material_count = sent.material_count;
    model->picture_count = sent.picture_count;
    bool good = true;
    for (size_t i = 0; good && i < model->material_count; i++)
        good = receive_material(child, model, &model->materials[i]);
    for (size_t i = 0; good && i < model->picture_count; i++)
        good = child_receive_block(child, &model->pictures[i]);
    for (size_t i = 0; good && i < model->part_count; i++)
        good = receive_part(child, model, &model->parts[i], err);
    return good;
}

static void answer(const Child *child, const ModelFiles *files, const char *name, Error *missed) {
    Buffer contents = {0};
    Error err;
    bool found = files->read(files->data, name, &contents, &err);
    if (!found && !missed->message[0]) *missed = err;
    child_send(child, &found, sizeof found);
    if (found) child_send_block(child, contents.data, contents.size);
    buffer_free(&contents);
}

// Leaves the error empty if the child broke off.
static bool converse(const Child *child, Model *model, const ModelFiles *files, Error *err) {
    Error missed = {0};
    Buffer text = {0};
    Message message;
    bool heard;
    while ((heard = child_receive(child, &message, sizeof message) &&
                    child_receive_block(child, &text)) &&
           message == MESSAGE_FILE)
        answer(child, files, text.data, &missed);
    if (heard && message == MESSAGE_ERROR)
        error_set(err, missed.message[0] ? "%s (%s)" : "%s", text.data, missed.message);
    buffer_free(&text);
    return heard && message == MESSAGE_MODEL && receive_model(child, model, err);
}

static bool import_in_child(Import *import, Model *model, const ModelFiles *files, Error *err) {
    Child child;
    double memory = 2 * limit_get(LIMIT_GPU_MEMORY); // assimp's copy, and ours
    if (!child_start(&child, &MODEL_JOB, memory, err)) return false;
    err->message[0] = '\0';
    bool good = child_send_block(&child, import->name, strlen(import->name)) &&
                child_send(&child, &import->format, sizeof import->format) &&
                child_send_block(&child, import->contents.data, import->contents.size) &&
                converse(&child, model, files, err);
    bool too_slow = child_end(&child);
    if (good || err->message[0]) return good;
    if (interrupt_requested()) return error_set(err, "interrupted");
    if (!too_slow) return error_set(err, "the file is damaged");
    return error_set(err, "reading it takes too long for its size, so it is probably damaged; if "
                          "not, raise --limit load_time");
}

bool model_has_extension(const char *path) {
    ModelFormat format;
    Error unused;
    return model_format_of(path, &format, &unused);
}

bool model_load(Model *model, const char *path, const ModelFiles *files, Error *err) {
    *model = (Model){0};
    Import import = {.name = path_name(path)};
    size_t line = 0;
    bool loaded = model_format_of(path, &import.format, err) &&
                  file_read(path, (size_t)limit_get(LIMIT_GPU_MEMORY), &import.contents, err) &&
                  model_format_prepare(import.format, &import.contents, &line, err) &&
                  import_in_child(&import, model, files, err);
    buffer_free(&import.contents);
    if (loaded) return true;
    model_free(model);
    if (line) error_prefix(err, "line %zu: ", line);
    return error_prefix(err, "cannot load '%s': ", path);
}

void model_free(Model *model) {
    for (size_t i = 0; i < model->part_count; i++) geometry_free(&model->parts[i].geometry);
    for (size_t i = 0; i < model->picture_count; i++) buffer_free(&model->pictures[i]);
    free(model->parts);
    free(model->materials);
    free(model->pictures);
    *model = (Model){0};
}

bool model_merge(const Model *model, Geometry *whole, Error *err) {
    const Geometry **list = (const Geometry **)calloc(model->part_count, sizeof(Geometry *));
    if (!list) return error_set(err, "out of memory");
    for (size_t i = 0; i < model->part_count; i++) list[i] = &model->parts[i].geometry;
    bool merged = geometry_merge(list, model->part_count, whole, err);
    free((void *)list);
    return merged;
}
