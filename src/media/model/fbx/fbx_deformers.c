#include "media/model/fbx/fbx_deformers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const FbxObject *node, *geometry, *deformer;
    size_t at[3];
} DeformerSearch;

// The next cluster or channel, of any deformer of any of the node's geometries.
static FbxObject *next_subdeformer(DeformerSearch *search) {
    for (;;) {
        FbxObject *found = fbx_next_part(search->deformer, "Deformer", &search->at[2]);
        if (found) return found;
        search->at[2] = 0;
        search->deformer = fbx_next_part(search->geometry, "Deformer", &search->at[1]);
        if (search->deformer) continue;
        search->at[1] = 0;
        search->geometry = fbx_next_part(search->node, "Geometry", &search->at[0]);
        if (!search->geometry) return NULL;
    }
}

int fbx_find_joint(const FbxNode *node, const char *name, float to_joint[4][4]) {
    DeformerSearch search = {.node = node->object};
    for (const FbxObject *cluster; (cluster = next_subdeformer(&search));) {
        const FbxObject *joint = fbx_next_part(cluster, "Model", &(size_t){0});
        if (!joint || !fbx_text_is(joint->name, name)) continue;
        FbxList matrix = fbx_list(cluster->record, "Transform");
        for (size_t i = 0; matrix.count == 16 && i < 16; i++)
            to_joint[i / 4][i % 4] = (float)matrix.items[i];
        free(matrix.items);
        return matrix.count == 16 ? joint->node : MODEL_NONE;
    }
    return MODEL_NONE;
}

static void add_neighbour(FbxTarget *target, double percent) {
    if (percent == target->peak) return;
    int side = percent > target->peak;
    double *nearest = &target->neighbours[side];
    target->is_last[side] = *nearest == target->peak;
    if (target->is_last[side] || fabs(percent - target->peak) < fabs(*nearest - target->peak))
        *nearest = percent;
}

static FbxTarget describe(FbxObject *channel, FbxObject *shape, size_t place) {
    size_t count = 0;
    for (size_t at = 0; fbx_next_part(channel, "Geometry", &at);) count++;
    FbxList peaks = fbx_list(channel->record, "FullWeights");
    bool stepped = count > 1 && peaks.count == count;
    double peak = stepped ? peaks.items[place] : 100;
    FbxTarget target = {channel, shape, .peak = peak, .neighbours = {peak, peak}};
    target.percent.rest[0] = fbx_value(fbx_child(channel->record, "DeformPercent"), 0).number;
    fbx_property(channel, "DeformPercent", 1, target.percent.rest);
    add_neighbour(&target, 0);
    for (size_t i = 0; stepped && i < count; i++) add_neighbour(&target, peaks.items[i]);
    free(peaks.items);
    return target;
}

static bool goes_by(const FbxObject *channel, const FbxObject *shape, const char *name) {
    size_t size = channel->name.size;
    bool has_both = size && strncmp(name, channel->name.bytes, size) == 0 && strlen(name) > size &&
                    name[size] == '.' && fbx_text_is(shape->name, name + size + 1);
    return has_both || fbx_text_is(shape->name, name) || fbx_text_is(channel->name, name);
}

static double reach_of(const FbxObject *shape) {
    FbxList moves = fbx_list(shape->record, "Vertices");
    double reach = 0;
    for (size_t i = 0; i + 2 < moves.count; i += 3)
        reach = fmax(reach, hypot(hypot(moves.items[i], moves.items[i + 1]), moves.items[i + 2]));
    free(moves.items);
    return reach;
}

// A `name` of NULL fits any.
static bool find_named(const FbxNode *node, const char *name, double reach, FbxTarget *targets,
                       size_t index) {
    DeformerSearch search = {.node = node->object};
    double least = INFINITY;
    for (FbxObject *channel; (channel = next_subdeformer(&search));) {
        FbxObject *shape;
        for (size_t at = 0, place = 0; (shape = fbx_next_part(channel, "Geometry", &at)); place++) {
            bool fits = !name || goes_by(channel, shape, name);
            for (size_t i = 0; fits && i < index; i++)
                fits = targets[i].shape != shape || targets[i].channel != channel;
            double apart = fits ? fabs(reach_of(shape) - reach) : INFINITY;
            if (!(apart < least)) continue;
            least = apart;
            targets[index] = describe(channel, shape, place);
        }
    }
    return least < INFINITY;
}

void fbx_find_target(const FbxNode *node, const char *name, double reach, FbxTarget *targets,
                     size_t index) {
    if (!find_named(node, name, reach, targets, index))
        find_named(node, NULL, reach, targets, index);
}

float fbx_target_weight(const FbxTarget *target, const FbxMoment *moment) {
    double percent = fbx_driven_at(&target->percent, 0, moment);
    int side = percent > target->peak;
    if (target->neighbours[side] == target->peak) side = !side;
    double neighbour = target->neighbours[side];
    if (neighbour == target->peak) return 0;
    double weight = (percent - neighbour) / (target->peak - neighbour);
    return (float)(target->is_last[side] ? weight : fmax(weight, 0));
}

// Blender stores a shape key's vertex group where others store the percentages of its shapes.
static bool has_masked_shape(const FbxNode *node) {
    DeformerSearch search = {.node = node->object};
    bool masked = false;
    for (const FbxObject *channel; (channel = next_subdeformer(&search));) {
        FbxList weights = fbx_list(channel->record, "FullWeights");
        for (size_t i = 0; weights.count > channel->link_count && i < weights.count; i++)
            masked |= weights.items[i] != 100;
        free(weights.items);
    }
    return masked;
}

const char *fbx_lacked_deformer(const FbxNode *node) {
    const FbxObject *geometry = fbx_next_part(node->object, "Geometry", &(size_t){0}), *deformer;
    for (size_t at = 0; (deformer = fbx_next_part(geometry, "Deformer", &at));) {
        FbxText skinning = fbx_value(fbx_child(deformer->record, "SkinningType"), 0).text;
        if (fbx_text_is(skinning, "DualQuaternion") || fbx_text_is(skinning, "Blend"))
            return "dual quaternion skinning, which is done linearly";
        if (fbx_text_is(fbx_value(deformer->record, 2).text, "VertexCacheDeformer"))
            return "a vertex cache, which is left out";
    }
    return has_masked_shape(node) ? "a shape key with a vertex group, which is ignored" : NULL;
}
