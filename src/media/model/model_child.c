// The child asks us for each further file that it wants, and at last sends the model or an error.
#include "media/model/model_child.h"

#include "base/limits.h"
#include "media/model/assimp/assimp.h"
#include "media/model/gltf/gltf.h"
#include "media/model/model_wire.h"
#include "os/interrupt.h"

#include <string.h>

typedef enum { MESSAGE_FILE, MESSAGE_ERROR, MESSAGE_MODEL } Message;

// A hang should end soon, and a large model not at all. Sound files read ten times as fast as this.
static const double SHARE_OF_LOAD_TIME = 0.1, BYTES_PER_SHARE = 1e6;

typedef struct {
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

static bool read_model(Model *model, const char *name, const Buffer *contents, ModelFormat format,
                       const ModelFiles *files, Error *err) {
    if (format == MODEL_GLTF || format == MODEL_GLB) {
        GltfOutcome outcome = gltf_read(model, contents, files, true, err);
        if (outcome != GLTF_VERSION_1) return outcome == GLTF_READ;
    }
    return assimp_open(err) && assimp_import(model, name, contents, format, files, err);
}

static void run_import(Child *self) {
    Import import = {.self = self};
    Buffer name = {0}, contents = {0};
    ModelFormat format;
    if (!child_receive_block(self, &name) || !child_receive(self, &format, sizeof format) ||
        !child_receive_block(self, &contents))
        return;
    allow_for(&import, contents.size);
    Model model = {0};
    Error err;
    if (!read_model(&model, name.data, &contents, format, &(ModelFiles){ask_for_file, &import},
                    &err))
        send_message(self, MESSAGE_ERROR, err.message);
    else if (send_message(self, MESSAGE_MODEL, ""))
        model_send(self, &model);
}

const ChildJob MODEL_JOB = {"model", run_import};

// In the parent, which takes nothing on trust: a bad file may have scribbled on the child's memory.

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
    return heard && message == MESSAGE_MODEL && model_receive(child, model);
}

bool model_read_in_child(Model *model, const char *name, const Buffer *contents, ModelFormat format,
                         const ModelFiles *files, Error *err) {
    Child child;
    double memory = 2 * limit_get(LIMIT_GPU_MEMORY); // assimp's copy, and ours
    if (!child_start(&child, &MODEL_JOB, memory, err)) return false;
    err->message[0] = '\0';
    bool good = child_send_block(&child, name, strlen(name)) &&
                child_send(&child, &format, sizeof format) &&
                child_send_block(&child, contents->data, contents->size) &&
                converse(&child, model, files, err);
    bool too_slow = child_end(&child);
    if (good || err->message[0]) return good;
    if (interrupt_requested()) return error_set(err, "interrupted");
    if (!too_slow) return error_set(err, "the file is damaged");
    return error_set(err, "reading it takes too long for its size, so it is probably damaged; if "
                          "not, raise --limit load_time");
}
