#include "media/model/reading.h"

#include "base/limits.h"

#include <math.h>
#include <string.h>

static const char DAMAGED[] = "the file is damaged";

static bool finite_numbers(const void *floats, size_t count) {
    const float *numbers = floats;
    for (size_t i = 0; numbers && i < count; i++)
        if (!isfinite(numbers[i])) return false;
    return true;
}

static bool is_index(int index, size_t count) { return index >= 0 && (size_t)index < count; }

static bool is_name(const char name[MODEL_NAME_SIZE]) { return memchr(name, 0, MODEL_NAME_SIZE); }

static bool check_nodes(const ModelRig *rig, Error *err) {
    for (size_t i = 0; i < rig->node_count; i++) {
        const ModelNode *node = &rig->nodes[i];
        if (!is_name(node->name) || (node->parent != MODEL_NONE && !is_index(node->parent, i)) ||
            node->first_weight > rig->weight_count ||
            node->weight_count > rig->weight_count - node->first_weight)
            return error_set(err, DAMAGED);
        if (!finite_numbers(node->matrix, 16) || !finite_numbers(node->rotation, 4) ||
            !finite_numbers(node->translation, 3) || !finite_numbers(node->scale, 3))
            return error_set(err, "the node '%s' has a transform that is not finite", node->name);
    }
    return finite_numbers(rig->weights, rig->weight_count) || error_set(err, DAMAGED);
}

static bool check_skin(const ModelRig *rig, const ModelSkin *skin, Error *err) {
    if (!skin->joint_count || !skin->joints || !skin->inverse_binds) return error_set(err, DAMAGED);
    for (size_t i = 0; i < skin->joint_count; i++)
        if (!is_index(skin->joints[i], rig->node_count)) return error_set(err, DAMAGED);
    return finite_numbers(skin->inverse_binds, 16 * skin->joint_count) ||
           error_set(err, "a skin's bind matrix is not finite");
}

static bool check_clip(const ModelRig *rig, const ModelClip *clip, Error *err) {
    if (!is_name(clip->name) || !(clip->duration >= 0)) return error_set(err, DAMAGED);
    for (size_t i = 0; i < clip->channel_count; i++) {
        const ModelChannel *channel = &clip->channels[i];
        if (!is_index(channel->node, rig->node_count) || (unsigned)channel->keys > KEYS_CUBIC ||
            (unsigned)channel->kind > CHANNEL_WEIGHTS || !channel->times || !channel->values)
            return error_set(err, DAMAGED);
        size_t widths[] = {3, 4, 3, rig->nodes[channel->node].weight_count};
        if (!channel->key_count || channel->width != widths[channel->kind])
            return error_set(err, DAMAGED);
        size_t values = channel->key_count * channel->width * (channel->keys == KEYS_CUBIC ? 3 : 1);
        if (!finite_numbers(channel->times, channel->key_count) ||
            !finite_numbers(channel->values, values))
            return error_set(err, "the clip '%s' has a key that is not finite", clip->name);
        for (size_t key = 1; key < channel->key_count; key++)
            if (channel->times[key] < channel->times[key - 1])
                return error_set(err, "the clip '%s' has its keys out of order", clip->name);
    }
    return true;
}

void reading_drop_spoilt_clips(Model *model) {
    ModelRig *rig = &model->rig;
    size_t kept = 0;
    for (size_t i = 0; i < rig->clip_count; i++) {
        Error why;
        if (check_clip(rig, &rig->clips[i], &why)) {
            rig->clips[kept++] = rig->clips[i];
        } else {
            reading_warn(model, "%s, and is left out", why.message);
            rig_free_clip(&rig->clips[i]);
        }
    }
    rig->clip_count = kept;
}

static bool check_shape(const ModelShape *shape, Error *err) {
    const Geometry *geometry = &shape->geometry;
    if (!geometry->vertices || !geometry->indices || !geometry->index_count ||
        (unsigned)geometry->mode > MODE_POINTS)
        return error_set(err, DAMAGED);
    for (size_t i = 0; i < geometry->index_count; i++)
        if (geometry->indices[i] >= geometry->vertex_count) return error_set(err, DAMAGED);
    for (size_t i = 0; i < shape->target_count; i++)
        if (!finite_numbers(shape->targets[i].positions, 3 * geometry->vertex_count) ||
            !finite_numbers(shape->targets[i].normals, 3 * geometry->vertex_count) ||
            !finite_numbers(shape->targets[i].tangents, 3 * geometry->vertex_count))
            return error_set(err, "a morph target holds a number that is not finite");
    return true;
}

static bool check_influences(const ModelPart *part, const Geometry *geometry, size_t joint_count,
                             Error *err) {
    if (!geometry->influences[0]) return error_set(err, DAMAGED);
    for (int set = 0; set < INFLUENCE_SETS && geometry->influences[set]; set++) {
        for (size_t i = 0; i < 4 * geometry->vertex_count; i++) {
            const Influences *four = &geometry->influences[set][i / 4];
            if (four->joints[i % 4] >= joint_count)
                return error_set(err, "'%s' names joint %d, but its skin has only %zu", part->name,
                                 four->joints[i % 4], joint_count);
            if (!isfinite(four->weights[i % 4]))
                return error_set(err, "'%s' has a joint weight that is not finite", part->name);
        }
    }
    return true;
}

static bool check_parts(const Model *model, Error *err) {
    double vertices = 0, bytes = 0;
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        if (!is_name(part->name) || part->material >= model->material_count ||
            !is_index(part->node, model->rig.node_count) ||
            !is_index(part->shape, model->shape_count) ||
            (part->skin != MODEL_NONE && !is_index(part->skin, model->rig.skin_count)))
            return error_set(err, DAMAGED);
        const ModelShape *shape = &model->shapes[part->shape];
        if (shape->target_count && shape->target_count != model->rig.nodes[part->node].weight_count)
            return error_set(err, DAMAGED);
        // Nodes can repeat a mesh, so a small file may stand for any number of vertices.
        vertices += (double)shape->geometry.vertex_count;
        bytes += (double)shape_bytes(shape);
        if (!limit_check(LIMIT_VERTICES, vertices, "the model", err) ||
            !limit_check(LIMIT_GPU_MEMORY, bytes, "the model", err))
            return false;
        if (part->skin != MODEL_NONE &&
            !check_influences(part, &shape->geometry, model->rig.skins[part->skin].joint_count,
                              err))
            return false;
    }
    return true;
}

static bool is_material(const Model *model, const ModelMaterial *material) {
    bool good = is_name(material->name) && (unsigned)material->alpha <= ALPHA_BLEND;
    for (const ModelMap *map = material->maps; map < material->maps + MAP_COUNT; map++)
        good &= map->picture <= model->picture_count && (unsigned)map->wraps[0] <= MAP_MIRROR &&
                (unsigned)map->wraps[1] <= MAP_MIRROR;
    for (int i = 0; i < FACTOR_COUNT; i++) good &= (unsigned)material->factors[i].width <= 3;
    return good;
}

bool reading_check(const Model *model, Error *err) {
    const ModelRig *rig = &model->rig;
    bool good = check_nodes(rig, err);
    for (size_t i = 0; good && i < rig->skin_count; i++)
        good = check_skin(rig, &rig->skins[i], err);
    for (size_t i = 0; good && i < rig->clip_count; i++)
        good = check_clip(rig, &rig->clips[i], err);
    for (size_t i = 0; good && i < model->shape_count; i++)
        good = check_shape(&model->shapes[i], err);
    if (!good || !check_parts(model, err)) return false;
    for (size_t i = 0; i < model->material_count; i++)
        good &= is_material(model, &model->materials[i]);
    for (size_t i = 0; i < model->camera_count; i++)
        good &=
            is_name(model->cameras[i].name) && is_index(model->cameras[i].node, rig->node_count);
    for (size_t i = 0; i < model->lamp_count; i++)
        good &= is_name(model->lamps[i].name) && is_index(model->lamps[i].node, rig->node_count) &&
                (unsigned)model->lamps[i].kind <= LAMP_DIRECTIONAL;
    return good || error_set(err, DAMAGED);
}
