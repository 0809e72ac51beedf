#include "api/model/pose.h"

#include "api/core/context.h"
#include "api/gfx/mesh.h"
#include "api/gfx/texture.h"
#include "api/math/matrix.h"
#include "api/math/vector.h"
#include "api/model/rig.h"
#include "base/hash.h"
#include "base/memory.h"
#include "gfx/texture/texel_list.h"
#include "media/model/motion/place.h"
#include "os/untimed.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    CachedModel *cached;
    Pose pose;
    Texture *texture; // made for the first draw, and then shared by the passes
} PoseBody;

static const ObjectType POSE_TYPE;

static PoseBody *check_pose(lua_State *L, int arg) { return object_check(L, arg, &POSE_TYPE); }

Pose *pose_push(lua_State *L, CachedModel *cached) {
    context_weigh(L, pose_bytes(&cached->model.rig));
    PoseBody *body = object_new(L, &POSE_TYPE, sizeof *body, 0);
    body->cached = cached;
    cached->holders++;
    return &body->pose;
}

uint64_t pose_content_id(lua_State *L, int index) {
    const PoseBody *body = object_test(L, index, &POSE_TYPE);
    if (!body) return 0;
    const Pose *pose = &body->pose;
    uint64_t id =
        hash_bytes(body->cached->version, pose->nodes, pose->rig->node_count * sizeof(NodePose));
    return hash_bytes(id, pose->weights, pose->rig->weight_count * sizeof(float)) | 1;
}

// One file may be loaded twice, if the cache of loaded files let go of it in between.
static void check_same_model(lua_State *L, const CachedModel *a, const CachedModel *b,
                             const char *function) {
    if (a != b && (a->version != b->version || a->model.part_count != b->model.part_count ||
                   a->model.rig.node_count != b->model.rig.node_count ||
                   a->model.rig.weight_count != b->model.rig.weight_count))
        luaL_error(L, "%s: the pose is of another model", function);
}

static int l_pose_blend(lua_State *L) {
    const PoseBody *from = check_pose(L, 1), *to = check_pose(L, 2);
    double weight = luaL_checknumber(L, 3);
    luaL_argcheck(L, !isnan(weight), 3, "the weight is not a number");
    check_same_model(L, from->cached, to->cached, "pose:blend");
    Error err;
    return pose_blend(pose_push(L, from->cached), &from->pose, &to->pose,
                      (float)fmin(fmax(weight, 0), 1), &err)
               ? 1
               : context_raise(L, "pose:blend", &err);
}

static int l_pose_node(lua_State *L) {
    const Pose *pose = &check_pose(L, 1)->pose;
    NamedList nodes = {"node", pose->rig->nodes, pose->rig->node_count, sizeof(ModelNode)};
    matrix_push(L, (const float *)pose->matrices[rig_check_choice(L, 2, "pose:node", nodes)]);
    return 1;
}

static bool merge_parts(const PoseBody *body, Geometry *whole, Error *err) {
    const Model *model = &body->cached->model;
    Geometry *parts = memory_zeroed(model->part_count, sizeof *parts);
    const Geometry **list = (const Geometry **)memory_zeroed(model->part_count, sizeof *list);
    bool ok = true;
    for (size_t i = 0; ok && i < model->part_count; i++) {
        list[i] = &parts[i];
        if (model->parts[i].shape == MODEL_NONE)
            parts[i] = upload_view_geometry(body->cached->meshes[i]);
        else
            ok = model_place_part(model, &model->parts[i], body->pose.matrices, body->pose.weights,
                                  &parts[i], err);
    }
    ok = ok && geometry_merge(list, model->part_count, whole, err);
    for (size_t i = 0; i < model->part_count; i++)
        if (model->parts[i].shape != MODEL_NONE) geometry_free(&parts[i]);
    free(parts);
    free((void *)list);
    return ok;
}

static int l_pose_mesh(lua_State *L) {
    const PoseBody *body = check_pose(L, 1);
    MeshData *data = mesh_push_data(L);
    Geometry whole;
    Error err;
    untimed_begin();
    bool ok = merge_parts(body, &whole, &err) && upload_take_geometry(data, &whole, &err);
    untimed_end();
    return ok ? mesh_finish(L, data, "pose:mesh") : context_raise(L, "pose:mesh", &err);
}

static int l_pose_bounds(lua_State *L) {
    const PoseBody *body = check_pose(L, 1);
    const Model *model = &body->cached->model;
    const UploadedRig *rig = &body->cached->rig;
    ModelBox box = rig->still;
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++)
        if (part->shape != MODEL_NONE)
            reach_include(&rig->shapes[part->shape].reach, model, part, &body->pose, &box);
    vector_push(L, (double[]){box.low[0], box.low[1], box.low[2]}, 3);
    vector_push(L, (double[]){box.high[0], box.high[1], box.high[2]}, 3);
    return 2;
}

static void make_texture(lua_State *L, PoseBody *body, const char *function) {
    size_t count = skinning_pose_texels(body->pose.rig);
    context_weigh(L, count * sizeof(float[4]));
    float(*texels)[4] = calloc(count, sizeof *texels);
    Error err;
    if (texels) {
        skinning_write_pose(&body->pose, body->cached->rig.frames, texels);
        untimed_begin();
        body->texture = texel_list_create(*texels, count, &err);
        untimed_end();
    } else {
        error_set(&err, "out of memory");
    }
    free(texels);
    if (!body->texture) context_raise(L, function, &err);
}

static int l_pose_part(lua_State *L) {
    static const char function[] = "model:draw";
    PoseBody *body = check_pose(L, 1);
    const CachedModel *cached = rig_test(L, 2);
    if (!cached) return luaL_typeerror(L, 2, "fx.Rig");
    check_same_model(L, body->cached, cached, function);
    const Model *model = &body->cached->model;
    NamedList parts = {"part", model->parts, model->part_count, sizeof(ModelPart)};
    const ModelPart *part = &model->parts[rig_check_choice(L, 3, function, parts)];
    if (part->shape == MODEL_NONE) return 0;
    bool skinned = part->skin != MODEL_NONE;
    matrix_push(L, skinned ? (const float *)body->cached->rig.frames[part->skin].matrix
                           : (const float *)body->pose.matrices[part->node]);
    if (!skinned && !model->shapes[part->shape].target_count) return 1;
    if (!body->texture) make_texture(L, body, function);
    sampler_push(L, body->texture, texture_desc(body->texture)->sampling); // which no one can write
    return 2;
}

static void release(void *data) {
    PoseBody *body = data;
    texture_release(body->texture);
    pose_free(&body->pose);
    model_cache_release(body->cached);
}

static const luaL_Reg methods[] = {
    {"blend", l_pose_blend},   {"node", l_pose_node}, {"mesh", l_pose_mesh},
    {"bounds", l_pose_bounds}, {"part", l_pose_part}, {NULL, NULL},
};
static const ObjectType POSE_TYPE = {"fx.Pose", methods, NULL, release};
