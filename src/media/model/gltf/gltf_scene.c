// The tree of nodes, and what hangs on it.
#include "media/model/gltf/gltf_data.h"
#include "media/model/gltf/gltf_parts.h"

#include "base/limits.h"
#include "base/memory.h"
#include "media/model/motion/place.h"
#include "media/model/reading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float NO_SHIFT[3] = {0}, NO_TURN[4] = {0, 0, 0, 1}, NO_SCALING[3] = {1, 1, 1};

// A mesh is read once, when a node first shows it. Its shapes are consecutive.
typedef struct {
    bool counted, read;
    size_t target_count, first_shape, shape_count;
} MeshUse;

typedef struct {
    Gltf *gltf;
    size_t *file_nodes; // for each of the rig's nodes, the file's
    bool *shown;        // for each of the file's nodes
    MeshUse *meshes;
    size_t *shape_materials;
    size_t part_capacity, shape_capacity, material_capacity;
    double vertex_count;
} SceneReader;

// Nodes

static void find_parents(Gltf *gltf, int *parents) {
    size_t count = gltf->lists[GLTF_NODES].count;
    for (size_t i = 0; i < count; i++) parents[i] = gltf->rig_nodes[i] = MODEL_NONE;
    for (size_t i = 0; i < count; i++) {
        Entry node = gltf_entry(gltf, GLTF_NODES, i);
        const cJSON *children = entry_array(node, "children"), *item;
        cJSON_ArrayForEach(item, children) {
            Entry child = entry_follow_item(node, "children", item, GLTF_NODES);
            if (!child.json) return;
            if (parents[child.index] != MODEL_NONE) gltf_fail(child, "it has two parents");
            parents[child.index] = (int)i;
        }
    }
}

// Depth first. A chain of nodes may be longer than the call stack could follow.
static void add_tree(SceneReader *scene, size_t top, const int *parents,
                     const cJSON **next_children) {
    Gltf *gltf = scene->gltf;
    ModelRig *rig = &gltf->model->rig;
    if (parents[top] != MODEL_NONE || gltf->rig_nodes[top] != MODEL_NONE) return;
    for (int at = (int)top; at != MODEL_NONE;) {
        if (gltf->rig_nodes[at] == MODEL_NONE) {
            int parent = parents[at];
            rig->nodes[rig->node_count].parent =
                parent == MODEL_NONE ? parent : gltf->rig_nodes[parent];
            scene->shown[at] |= parent != MODEL_NONE && scene->shown[parent];
            scene->file_nodes[rig->node_count] = (size_t)at;
            gltf->rig_nodes[at] = (int)rig->node_count++;
            const cJSON *children =
                entry_array(gltf_entry(gltf, GLTF_NODES, (size_t)at), "children");
            next_children[at] = children ? children->child : NULL;
        }
        const cJSON *child = next_children[at];
        if (child) next_children[at] = child->next;
        at = child ? child->valueint : parents[at];
    }
}

static void order_nodes(SceneReader *scene, Entry root) {
    Gltf *gltf = scene->gltf;
    size_t count = gltf->lists[GLTF_NODES].count;
    Entry chosen = entry_follow(root, "scene", GLTF_SCENES);
    if (!chosen.json && gltf->lists[GLTF_SCENES].count) chosen = gltf_entry(gltf, GLTF_SCENES, 0);
    if (gltf->lists[GLTF_SCENES].count > 1)
        reading_warn(gltf->model, "it has %zu scenes, and only scenes[%zu] is shown",
                     gltf->lists[GLTF_SCENES].count, chosen.index);
    int *parents = gltf_allocate(gltf, count, sizeof *parents);
    const cJSON **next_children = (const cJSON **)gltf_allocate(gltf, count, sizeof(cJSON *));
    if (!gltf->failed) find_parents(gltf, parents);
    const cJSON *tops = entry_array(chosen, "nodes"), *item;
    for (int pass = 0; pass < 2; pass++) {
        cJSON_ArrayForEach(item, tops) {
            Entry top = entry_follow_item(chosen, "nodes", item, GLTF_NODES);
            if (top.json) scene->shown[top.index] = true;
            if (top.json && pass) add_tree(scene, top.index, parents, next_children);
        }
    }
    for (size_t i = 0; !gltf->failed && i < count; i++) {
        scene->shown[i] |= !chosen.json;
        add_tree(scene, i, parents, next_children);
    }
    for (size_t i = 0; !gltf->failed && i < count; i++)
        if (gltf->rig_nodes[i] == MODEL_NONE)
            gltf_fail(gltf_entry(gltf, GLTF_NODES, i), "its parents form a circle");
    free(parents);
    free((void *)next_children);
}

static size_t count_targets(SceneReader *scene, Entry mesh) {
    if (!mesh.json) return 0;
    MeshUse *use = &scene->meshes[mesh.index];
    const cJSON *primitives = use->counted ? NULL : entry_array(mesh, "primitives"), *item;
    cJSON_ArrayForEach(item, primitives) {
        size_t count = (size_t)cJSON_GetArraySize(entry_array(entry_with(mesh, item), "targets"));
        if (count > use->target_count) use->target_count = count;
    }
    use->counted = true;
    return use->target_count;
}

static void read_node(SceneReader *scene, Entry entry, ModelNode *node) {
    reading_set_name(node->name, entry_text(entry, "name", ""));
    if (!node->name[0]) snprintf(node->name, sizeof node->name, "nodes[%zu]", entry.index);
    float matrix[4][4], translation[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    entry_numbers(entry, "translation", translation, 3);
    entry_numbers(entry, "rotation", rotation, 4);
    entry_numbers(entry, "scale", scale, 3);
    if (entry_numbers(entry, "matrix", (float *)matrix, 16))
        rig_set_matrix(node, matrix);
    else
        rig_set_parts(node, translation, rotation, scale);
    ModelRig *rig = &scene->gltf->model->rig;
    node->first_weight = rig->weight_count;
    node->weight_count = count_targets(scene, entry_follow(entry, "mesh", GLTF_MESHES));
    rig->weight_count += node->weight_count;
}

static void read_nodes(SceneReader *scene) {
    Gltf *gltf = scene->gltf;
    ModelRig *rig = &gltf->model->rig;
    for (size_t i = 0; i < rig->node_count; i++)
        read_node(scene, gltf_entry(gltf, GLTF_NODES, scene->file_nodes[i]), &rig->nodes[i]);
    rig->weights = gltf_allocate(gltf, rig->weight_count, sizeof *rig->weights);
    for (size_t i = 0; !gltf->failed && i < rig->node_count; i++) {
        const ModelNode *node = &rig->nodes[i];
        if (!node->weight_count) continue;
        Entry owner = gltf_entry(gltf, GLTF_NODES, scene->file_nodes[i]);
        if (!entry_has(owner, "weights")) owner = entry_follow(owner, "mesh", GLTF_MESHES);
        entry_numbers(owner, "weights", rig->weights + node->first_weight, node->weight_count);
    }
}

static void read_skin(Entry entry, ModelSkin *skin) {
    Gltf *gltf = entry.gltf;
    const cJSON *joints = entry_array(entry, "joints"), *item;
    size_t count = (size_t)cJSON_GetArraySize(joints);
    const Accessor *binds = gltf_accessor(entry, "inverseBindMatrices", 16, 16);
    if (!count) gltf_fail(entry, "it has no joints");
    if (binds && binds->count < count)
        gltf_fail(entry, "it has %zu joints, but only %zu bind matrices", count, binds->count);
    skin->joints = gltf_allocate(gltf, count, sizeof *skin->joints);
    skin->inverse_binds = gltf_allocate(gltf, count, sizeof *skin->inverse_binds);
    cJSON_ArrayForEach(item, joints) {
        Entry joint = entry_follow_item(entry, "joints", item, GLTF_NODES);
        if (!joint.json) return;
        for (int i = 0; i < 4; i++) skin->inverse_binds[skin->joint_count][i][i] = 1;
        skin->joints[skin->joint_count++] = gltf->rig_nodes[joint.index];
    }
    if (binds && !gltf->failed)
        accessor_read(binds, NULL, count, skin->inverse_binds, sizeof *skin->inverse_binds);
}

// Parts

static void add_shape(SceneReader *scene, ModelShape shape, size_t material) {
    Model *model = scene->gltf->model;
    model->shapes =
        memory_grow(model->shapes, model->shape_count, &scene->shape_capacity, sizeof shape);
    scene->shape_materials = memory_grow(scene->shape_materials, model->shape_count,
                                         &scene->material_capacity, sizeof material);
    scene->shape_materials[model->shape_count] = material;
    model->shapes[model->shape_count++] = shape;
}

static const MeshUse *read_mesh(SceneReader *scene, Entry mesh) {
    MeshUse *use = &scene->meshes[mesh.index];
    if (use->read) return use;
    use->read = true;
    use->first_shape = scene->gltf->model->shape_count;
    const cJSON *primitives = entry_array(mesh, "primitives"), *item;
    cJSON_ArrayForEach(item, primitives) {
        ModelShape shape = {0};
        size_t material;
        if (!gltf_read_primitive(entry_with(mesh, item), use->target_count, &shape, &material))
            continue;
        add_shape(scene, shape, material);
        use->shape_count++;
    }
    return use;
}

// NULL if the node has none.
static float (*read_instances(Entry node, size_t *count))[4][4] {
    Entry attributes = entry_object(entry_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    const Accessor *sources[] = {gltf_accessor(attributes, "TRANSLATION", 3, 3),
                                 gltf_accessor(attributes, "ROTATION", 4, 4),
                                 gltf_accessor(attributes, "SCALE", 3, 3)};
    const Accessor *first = sources[0] ? sources[0] : sources[1] ? sources[1] : sources[2];
    if (!first) return NULL;
    *count = first->count;
    for (int i = 0; i < 3; i++)
        if (sources[i] && sources[i]->count != *count)
            gltf_fail(node, "its instances' attributes differ in length");
    float(*matrices)[4][4] = gltf_allocate(node.gltf, *count, sizeof *matrices);
    for (uint32_t i = 0; matrices && i < *count; i++) {
        float values[3][4];
        for (int j = 0; j < 3; j++)
            if (sources[j]) accessor_read(sources[j], &i, 1, values[j], 0);
        ModelNode instance;
        rig_set_parts(&instance, sources[0] ? values[0] : NO_SHIFT,
                      sources[1] ? values[1] : NO_TURN, sources[2] ? values[2] : NO_SCALING);
        memcpy(matrices[i], instance.matrix, sizeof instance.matrix);
    }
    return matrices;
}

static void add_parts(SceneReader *scene, Entry node, Entry mesh) {
    Gltf *gltf = scene->gltf;
    Model *model = gltf->model;
    const MeshUse *use = read_mesh(scene, mesh);
    Entry skin = entry_follow(node, "skin", GLTF_SKINS);
    size_t copies = 1;
    float(*instances)[4][4] = read_instances(node, &copies);
    for (size_t i = 0; copies && !gltf->failed && i < use->shape_count; i++) {
        size_t shape = use->first_shape + i, material = scene->shape_materials[shape];
        scene->vertex_count += (double)copies * (double)model->shapes[shape].geometry.vertex_count;
        if (!gltf_take(gltf,
                       limit_check(LIMIT_VERTICES, scene->vertex_count, "the model", gltf->err)) ||
            !gltf_spend(gltf, sizeof(ModelPart)))
            break;
        if (instances) {
            ModelShape all;
            if (!gltf_spend(gltf, (double)copies * (double)shape_bytes(&model->shapes[shape])) ||
                !gltf_take(gltf, place_instances(&model->shapes[shape], instances, copies, &all,
                                                 gltf->err)))
                break;
            shape = model->shape_count;
            add_shape(scene, all, material);
        }
        model->parts = memory_grow(model->parts, model->part_count, &scene->part_capacity,
                                   sizeof *model->parts);
        ModelPart *part = &model->parts[model->part_count++];
        bool skinned = skin.json && model->shapes[shape].geometry.influences[0];
        *part = (ModelPart){.material = material,
                            .node = gltf->rig_nodes[node.index],
                            .shape = (int)shape,
                            .skin = skinned ? (int)skin.index : MODEL_NONE};
        reading_set_name(part->name, model->rig.nodes[part->node].name);
    }
    free(instances);
}

// Cameras and lamps go by their nodes' names, which are what an artist sees and sets.

static const char *name_of(Entry node, Entry thing) {
    const char *name = entry_text(node, "name", "");
    if (!*name) name = entry_text(thing, "name", "");
    return *name ? name : node.gltf->model->rig.nodes[node.gltf->rig_nodes[node.index]].name;
}

static void read_camera(Entry node, Entry entry, ModelCamera *camera) {
    static const char *const TYPES[] = {"perspective", "orthographic", NULL};
    int type = entry_choice(entry, "type", TYPES);
    Entry lens = entry_object(entry, TYPES[type]);
    *camera =
        (ModelCamera){.node = node.gltf->rig_nodes[node.index],
                      .orthographic = type == 1,
                      .fov = entry_number(lens, "yfov", 0),
                      .height = 2 * entry_number(lens, "ymag", 0),
                      .aspect = entry_number(lens, "aspectRatio", 0),
                      .clip = {entry_number(lens, "znear", 0), entry_number(lens, "zfar", 0)}};
    if (camera->height != 0) camera->aspect = 2 * entry_number(lens, "xmag", 0) / camera->height;
    reading_set_name(camera->name, name_of(node, entry));
}

static void read_lamp(Entry node, Entry entry, ModelLamp *lamp) {
    static const char *const TYPES[] = {"point", "spot", "directional", NULL};
    static const float EIGHTH_TURN = 0.78539816f;
    Entry spot = entry_object(entry, "spot");
    *lamp = (ModelLamp){.node = node.gltf->rig_nodes[node.index],
                        .kind = entry_choice(entry, "type", TYPES),
                        .color = {1, 1, 1},
                        .intensity = entry_number(entry, "intensity", 1),
                        .range = entry_number(entry, "range", 0),
                        .inner_angle = entry_number(spot, "innerConeAngle", 0),
                        .outer_angle = entry_number(spot, "outerConeAngle", EIGHTH_TURN)};
    entry_numbers(entry, "color", lamp->color, 3);
    reading_set_name(lamp->name, name_of(node, entry));
}

static void read_contents(SceneReader *scene) {
    Gltf *gltf = scene->gltf;
    Model *model = gltf->model;
    size_t camera_capacity = 0, lamp_capacity = 0;
    for (size_t i = 0; !gltf->failed && i < model->rig.node_count; i++) {
        if (!scene->shown[scene->file_nodes[i]]) continue;
        Entry node = gltf_entry(gltf, GLTF_NODES, scene->file_nodes[i]);
        Entry mesh = entry_follow(node, "mesh", GLTF_MESHES);
        if (mesh.json) add_parts(scene, node, mesh);
        Entry camera = entry_follow(node, "camera", GLTF_CAMERAS);
        if (camera.json) {
            model->cameras = memory_grow(model->cameras, model->camera_count, &camera_capacity,
                                         sizeof *model->cameras);
            read_camera(node, camera, &model->cameras[model->camera_count++]);
        }
        Entry lamp =
            entry_follow(entry_extension(node, "KHR_lights_punctual"), "light", GLTF_LIGHTS);
        if (lamp.json) {
            model->lamps =
                memory_grow(model->lamps, model->lamp_count, &lamp_capacity, sizeof *model->lamps);
            read_lamp(node, lamp, &model->lamps[model->lamp_count++]);
        }
    }
}

void gltf_read_scene(Entry root) {
    Gltf *gltf = root.gltf;
    ModelRig *rig = &gltf->model->rig;
    size_t nodes = gltf->lists[GLTF_NODES].count, skins = gltf->lists[GLTF_SKINS].count;
    SceneReader scene = {.gltf = gltf};
    scene.file_nodes = gltf_allocate(gltf, nodes, sizeof *scene.file_nodes);
    scene.shown = gltf_allocate(gltf, nodes, sizeof *scene.shown);
    scene.meshes = gltf_allocate(gltf, gltf->lists[GLTF_MESHES].count, sizeof *scene.meshes);
    gltf->rig_nodes = gltf_allocate(gltf, nodes, sizeof *gltf->rig_nodes);
    rig->nodes = gltf_allocate(gltf, nodes, sizeof *rig->nodes);
    rig->skins = gltf_allocate(gltf, skins, sizeof *rig->skins);
    if (!gltf->failed) order_nodes(&scene, root);
    if (!gltf->failed) read_nodes(&scene);
    for (size_t i = 0; !gltf->failed && i < skins; i++)
        read_skin(gltf_entry(gltf, GLTF_SKINS, i), &rig->skins[rig->skin_count++]);
    read_contents(&scene);
    free(scene.file_nodes);
    free(scene.shown);
    free(scene.meshes);
    free(scene.shape_materials);
}
