// Both ends take the same walk. Structs cross as they are, so a pointer that arrives says only
// whether an array follows. The walk replaces every one of them, even after a failure.
#include "media/model/model_wire.h"

#include "base/limits.h"

#include <stdlib.h>

typedef struct {
    const Child *child;
    bool sending, failed;
    double bytes;
} Wire;

static void *pass(Wire *wire, void *items, size_t count, double size) {
    if (!items) return NULL;
    double bytes = (double)count * size;
    wire->bytes += bytes;
    wire->failed |=
        wire->bytes > 2 * limit_get(LIMIT_GPU_MEMORY) || bytes >= (double)(SIZE_MAX / 2);
    if (wire->sending) {
        wire->failed = wire->failed || !child_send(wire->child, items, (size_t)bytes);
        return items;
    }
    items = wire->failed ? NULL : malloc((size_t)bytes + 1);
    if (items && child_receive(wire->child, items, (size_t)bytes)) return items;
    free(items);
    wire->failed = true;
    return NULL;
}

static void *pass_list(Wire *wire, void *items, size_t *count, size_t size) {
    items = pass(wire, items, *count, (double)size);
    if (!items) *count = 0;
    return items;
}

static void pass_buffer(Wire *wire, Buffer *buffer) {
    buffer->data = pass_list(wire, buffer->data, &buffer->size, 1);
    if (wire->sending) return;
    buffer->capacity = buffer->data ? buffer->size + 1 : 0;
    if (buffer->data) buffer->data[buffer->size] = '\0';
}

static void pass_shape(Wire *wire, ModelShape *shape) {
    Geometry *g = &shape->geometry;
    g->vertices = pass_list(wire, g->vertices, &g->vertex_count, sizeof *g->vertices);
    g->indices = pass_list(wire, g->indices, &g->index_count, sizeof *g->indices);
    g->second_uvs = pass(wire, g->second_uvs, g->vertex_count, sizeof *g->second_uvs);
    g->tangents = pass(wire, g->tangents, g->vertex_count, sizeof *g->tangents);
    for (int set = 0; set < INFLUENCE_SETS; set++)
        g->influences[set] = pass(wire, g->influences[set], g->vertex_count, sizeof(Influences));
    shape->targets = pass_list(wire, shape->targets, &shape->target_count, sizeof *shape->targets);
    for (size_t i = 0; i < shape->target_count; i++) {
        MorphTarget *target = &shape->targets[i];
        target->positions = pass(wire, target->positions, g->vertex_count, sizeof(float[3]));
        target->normals = pass(wire, target->normals, g->vertex_count, sizeof(float[3]));
        target->tangents = pass(wire, target->tangents, g->vertex_count, sizeof(float[3]));
    }
}

static void pass_clip(Wire *wire, ModelClip *clip) {
    clip->channels = pass_list(wire, clip->channels, &clip->channel_count, sizeof *clip->channels);
    for (size_t i = 0; i < clip->channel_count; i++) {
        ModelChannel *channel = &clip->channels[i];
        double key_size =
            (double)channel->width * sizeof(float) * (channel->keys == KEYS_CUBIC ? 3 : 1);
        channel->times = pass(wire, channel->times, channel->key_count, sizeof(float));
        channel->values = pass(wire, channel->values, channel->key_count, key_size);
    }
}

static void pass_rig(Wire *wire, ModelRig *rig) {
    rig->nodes = pass_list(wire, rig->nodes, &rig->node_count, sizeof *rig->nodes);
    rig->weights = pass_list(wire, rig->weights, &rig->weight_count, sizeof *rig->weights);
    rig->skins = pass_list(wire, rig->skins, &rig->skin_count, sizeof *rig->skins);
    for (size_t i = 0; i < rig->skin_count; i++) {
        ModelSkin *skin = &rig->skins[i];
        skin->joints = pass(wire, skin->joints, skin->joint_count, sizeof *skin->joints);
        skin->inverse_binds =
            pass(wire, skin->inverse_binds, skin->joint_count, sizeof *skin->inverse_binds);
    }
    rig->clips = pass_list(wire, rig->clips, &rig->clip_count, sizeof *rig->clips);
    for (size_t i = 0; i < rig->clip_count; i++) pass_clip(wire, &rig->clips[i]);
}

static bool pass_model(Wire *wire, Model *model) {
    model->parts = pass_list(wire, model->parts, &model->part_count, sizeof *model->parts);
    for (size_t i = 0; i < model->part_count; i++) model->parts[i].geometry = (Geometry){0};
    model->shapes = pass_list(wire, model->shapes, &model->shape_count, sizeof *model->shapes);
    for (size_t i = 0; i < model->shape_count; i++) pass_shape(wire, &model->shapes[i]);
    model->materials =
        pass_list(wire, model->materials, &model->material_count, sizeof *model->materials);
    model->pictures =
        pass_list(wire, model->pictures, &model->picture_count, sizeof *model->pictures);
    for (size_t i = 0; i < model->picture_count; i++) {
        pass_buffer(wire, &model->pictures[i].name);
        pass_buffer(wire, &model->pictures[i].contents);
    }
    model->cameras = pass_list(wire, model->cameras, &model->camera_count, sizeof *model->cameras);
    model->lamps = pass_list(wire, model->lamps, &model->lamp_count, sizeof *model->lamps);
    pass_rig(wire, &model->rig);
    pass_buffer(wire, &model->unused_maps);
    pass_buffer(wire, &model->warnings);
    return !wire->failed;
}

bool model_send(const Child *self, Model *model) {
    return child_send(self, model, sizeof *model) &&
           pass_model(&(Wire){.child = self, .sending = true}, model);
}

bool model_receive(const Child *child, Model *model) {
    Model sent;
    if (!child_receive(child, &sent, sizeof sent)) return false;
    *model = sent;
    return pass_model(&(Wire){.child = child}, model);
}
