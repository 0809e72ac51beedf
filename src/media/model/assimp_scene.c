// From assimp's tree of nodes to the rig, and what hangs on it.
#include "media/model/assimp.h"

#include "base/memory.h"
#include "media/model/reading.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <string.h>

// FBX lamps have no unit. This is Blender's: 100% is a watt, of 683 lumens.
static const float LUMENS_PER_UNIT = 683;

typedef struct {
    AssimpScene *import;
    const struct aiNode **sources; // for each of the rig's nodes; NULL for those that we add
    size_t source_capacity, node_capacity, part_capacity, skin_capacity;
} Walk;

static void from_assimp(const struct aiMatrix4x4 *rows, mat4 matrix) {
    memcpy(matrix, rows, sizeof(mat4));
    glm_mat4_transpose(matrix);
}

static double metadata_number(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, key) != 0) continue;
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return fallback;
}

// Only FBX says which way is up and how long its unit is, in centimetres.
static void find_root(const struct aiScene *scene, mat4 root) {
    static const char *const AXES[][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    glm_mat4_zero(root);
    root[3][3] = 1;
    for (int ours = 0; ours < 3; ours++) {
        unsigned theirs = (unsigned)(int)metadata_number(scene, AXES[ours][0], ours) % 3;
        root[theirs][ours] = metadata_number(scene, AXES[ours][1], 1) < 0 ? -1 : 1;
    }
    if (glm_mat4_det(root) == 0) glm_mat4_identity(root);
    double centimetres = metadata_number(scene, "UnitScaleFactor", 0);
    if (centimetres > 0) glm_scale_uni(root, (float)(centimetres / 100));
}

static int add_node(Walk *walk, const struct aiNode *source, const char *name, int parent,
                    mat4 matrix) {
    ModelRig *rig = &walk->import->model->rig;
    rig->nodes = memory_grow(rig->nodes, rig->node_count, &walk->node_capacity, sizeof *rig->nodes);
    walk->sources = (const struct aiNode **)memory_grow(
        (void *)walk->sources, rig->node_count, &walk->source_capacity, sizeof(struct aiNode *));
    walk->sources[rig->node_count] = source;
    ModelNode *node = &rig->nodes[rig->node_count];
    reading_set_name(node->name, name);
    node->parent = parent;
    rig_set_matrix(node, matrix);
    node->first_weight = rig->weight_count;
    for (unsigned i = 0; source && i < source->mNumMeshes; i++) {
        size_t targets = walk->import->scene->mMeshes[source->mMeshes[i]]->mNumAnimMeshes;
        if (targets > node->weight_count) node->weight_count = targets;
    }
    rig->weight_count += node->weight_count;
    return (int)rig->node_count++;
}

static void add_tree(Walk *walk, const struct aiNode *node, int parent) {
    mat4 matrix;
    from_assimp(&node->mTransformation, matrix);
    // An FBX's root has no transform of its own. Later assimps put one there, in the wrong unit.
    if (parent == MODEL_NONE && walk->import->format == MODEL_FBX)
        find_root(walk->import->scene, matrix);
    int index = add_node(walk, node, node->mName.data, parent, matrix);
    for (unsigned i = 0; i < node->mNumChildren; i++) add_tree(walk, node->mChildren[i], index);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const NamedNode *)a)->name, ((const NamedNode *)b)->name);
}

int assimp_find_node(const AssimpScene *import, const char *name) {
    const NamedNode *found = bsearch(&(NamedNode){name, 0}, import->named_nodes,
                                     import->named_count, sizeof *found, compare_names);
    return found ? found->node : MODEL_NONE;
}

static void index_names(Walk *walk) {
    AssimpScene *import = walk->import;
    import->named_count = import->model->rig.node_count;
    import->named_nodes = memory_zeroed(import->named_count, sizeof(NamedNode));
    for (size_t i = 0; i < import->named_count; i++)
        import->named_nodes[i] = (NamedNode){walk->sources[i]->mName.data, (int)i};
    qsort(import->named_nodes, import->named_count, sizeof(NamedNode), compare_names);
}

// From a node's space to the file's, which lies below our root.
static void matrix_in_file(const ModelRig *rig, int node, mat4 matrix) {
    glm_mat4_identity(matrix);
    for (; node > 0; node = rig->nodes[node].parent)
        rig_multiply(rig->nodes[node].matrix, matrix, matrix);
}

// The mesh's own node stands in for a bone that has none, and holds the vertices that no bone does.
static int add_skin(Walk *walk, const struct aiMesh *mesh, int node) {
    ModelRig *rig = &walk->import->model->rig;
    rig->skins = memory_grow(rig->skins, rig->skin_count, &walk->skin_capacity, sizeof *rig->skins);
    ModelSkin *skin = &rig->skins[rig->skin_count];
    skin->joint_count = (size_t)mesh->mNumBones + 1;
    skin->joints = memory_zeroed(skin->joint_count, sizeof *skin->joints);
    skin->inverse_binds = memory_zeroed(skin->joint_count, sizeof *skin->inverse_binds);
    // assimp 5.4 alone binds an FBX's bones to the file's space, and not to the mesh's.
    mat4 from_mesh = GLM_MAT4_IDENTITY_INIT;
    if (walk->import->format == MODEL_FBX && assimp_version() == 504)
        matrix_in_file(rig, node, from_mesh);
    for (unsigned i = 0; i <= mesh->mNumBones; i++) {
        const struct aiBone *bone = i < mesh->mNumBones ? mesh->mBones[i] : NULL;
        int joint = bone ? assimp_find_node(walk->import, bone->mName.data) : MODEL_NONE;
        skin->joints[i] = joint == MODEL_NONE ? node : joint;
        glm_mat4_identity(skin->inverse_binds[i]);
        if (joint == MODEL_NONE) continue;
        from_assimp(&bone->mOffsetMatrix, skin->inverse_binds[i]);
        rig_multiply(skin->inverse_binds[i], from_mesh, skin->inverse_binds[i]);
    }
    return (int)rig->skin_count++;
}

// `shapes` has, for each of assimp's meshes, its shape counted from 1 once that is read.
static bool add_parts(Walk *walk, int node, size_t *shapes, Error *err) {
    Model *model = walk->import->model;
    const struct aiNode *source = walk->sources[node];
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = walk->import->scene->mMeshes[source->mMeshes[i]];
        size_t *shape = &shapes[source->mMeshes[i]];
        if (!mesh->mNumVertices) continue;
        if (!*shape) {
            *shape = ++model->shape_count;
            if (!assimp_take_shape(walk->import, mesh, model->rig.nodes[node].weight_count,
                                   &model->shapes[*shape - 1], err))
                return false;
        }
        model->parts = memory_grow(model->parts, model->part_count, &walk->part_capacity,
                                   sizeof *model->parts);
        ModelPart *part = &model->parts[model->part_count++];
        *part = (ModelPart){.material = mesh->mMaterialIndex,
                            .node = node,
                            .shape = (int)*shape - 1,
                            .skin = mesh->mNumBones ? add_skin(walk, mesh, node) : MODEL_NONE};
        reading_set_name(part->name, source->mName.data);
    }
    return true;
}

// FBX cameras look along +x, and lamps along -y. Each gets a node below its own that faces -z.

static void add_camera(Walk *walk, const struct aiCamera *source, float metres_per_unit) {
    Model *model = walk->import->model;
    int node = assimp_find_node(walk->import, source->mName.data);
    if (node == MODEL_NONE) return;
    mat4 turn = {{0, 0, 1, 0}, {0, 1, 0, 0}, {-1, 0, 0, 0}, {0, 0, 0, 1}};
    float aspect = source->mAspect > 0 ? source->mAspect : 1;
    float half_angle = source->mHorizontalFOV / (assimp_version() < 503 ? 2 : 1); // whole, before
    ModelCamera *camera = &model->cameras[model->camera_count++];
    *camera = (ModelCamera){.node = add_node(walk, NULL, "", node, turn),
                            .fov = 2 * atanf(tanf(half_angle) / aspect),
                            .aspect = source->mAspect,
                            .clip = {source->mClipPlaneNear * metres_per_unit,
                                     source->mClipPlaneFar * metres_per_unit}};
    reading_set_name(camera->name, source->mName.data);
}

static void add_lamp(Walk *walk, const struct aiLight *source) {
    Model *model = walk->import->model;
    int node = assimp_find_node(walk->import, source->mName.data);
    LampKind kind = source->mType == aiLightSource_SPOT          ? LAMP_SPOT
                    : source->mType == aiLightSource_DIRECTIONAL ? LAMP_DIRECTIONAL
                                                                 : LAMP_POINT;
    if (node == MODEL_NONE || (kind == LAMP_POINT && source->mType != aiLightSource_POINT)) {
        reading_warn(model, "the lamp '%.100s' is left out, since it is no point, spot or sun",
                     source->mName.data);
        return;
    }
    mat4 turn = {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};
    vec3 color = {source->mColorDiffuse.r, source->mColorDiffuse.g, source->mColorDiffuse.b};
    float peak = glm_vec3_max(color);
    ModelLamp *lamp = &model->lamps[model->lamp_count++];
    *lamp = (ModelLamp){.node = add_node(walk, NULL, "", node, turn),
                        .kind = kind,
                        .intensity =
                            peak * LUMENS_PER_UNIT / (kind == LAMP_DIRECTIONAL ? 1 : 4 * GLM_PIf),
                        .inner_angle = source->mAngleInnerCone / 2,
                        .outer_angle = source->mAngleOuterCone / 2};
    if (peak > 0) glm_vec3_divs(color, peak, lamp->color);
    reading_set_name(lamp->name, source->mName.data);
}

static void add_cameras_and_lamps(Walk *walk) {
    const struct aiScene *scene = walk->import->scene;
    Model *model = walk->import->model;
    if (walk->import->format != MODEL_FBX) {
        if (scene->mNumCameras || scene->mNumLights)
            reading_warn(model, "its cameras and lamps are left out");
        return;
    }
    model->cameras = memory_zeroed((size_t)scene->mNumCameras + 1, sizeof *model->cameras);
    model->lamps = memory_zeroed((size_t)scene->mNumLights + 1, sizeof *model->lamps);
    float metres_per_unit = model->rig.nodes[0].scale[1];
    for (unsigned i = 0; i < scene->mNumCameras; i++)
        add_camera(walk, scene->mCameras[i], metres_per_unit);
    for (unsigned i = 0; i < scene->mNumLights; i++) add_lamp(walk, scene->mLights[i]);
}

bool assimp_take_scene(AssimpScene *import, Error *err) {
    const struct aiScene *scene = import->scene;
    Model *model = import->model;
    if (!scene->mRootNode) return error_set(err, "it holds nothing to draw");
    Walk walk = {.import = import};
    add_tree(&walk, scene->mRootNode, MODEL_NONE);
    index_names(&walk);
    model->rig.weights = memory_zeroed(model->rig.weight_count + 1, sizeof(float));
    model->shapes = memory_zeroed((size_t)scene->mNumMeshes + 1, sizeof *model->shapes);
    size_t *shapes = memory_zeroed((size_t)scene->mNumMeshes + 1, sizeof *shapes);
    bool good = true;
    for (size_t i = 0; good && i < model->rig.node_count; i++)
        good = add_parts(&walk, (int)i, shapes, err);
    if (good) add_cameras_and_lamps(&walk);
    free(shapes);
    free((void *)walk.sources);
    return good;
}
