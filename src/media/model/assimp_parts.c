// From assimp's tree of nodes to parts in one space.
#include "media/model/assimp.h"

#include "base/limits.h"
#include "base/memory.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Model *model;
    const struct aiScene *scene;
    mat4 root; // from the file's axes and units to ours
    size_t capacity, vertex_count;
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

static void world_transform(Walk *walk, const struct aiNode *node, mat4 world) {
    glm_mat4_identity(world);
    for (; node; node = node->mParent) {
        mat4 local;
        from_assimp(&node->mTransformation, local);
        glm_mat4_mul(local, world, world);
    }
    glm_mat4_mul(walk->root, world, world);
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++)
        found = find_node(node->mChildren[i], name);
    return found;
}

// For each vertex, the weighted sum of its joints' transforms as the file poses them. The last
// element is the sum of the weights.
static mat4 *pose_skin(Walk *walk, const struct aiMesh *mesh) {
    mat4 *poses = memory_zeroed(mesh->mNumVertices, sizeof *poses);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const struct aiNode *joint = find_node(walk->scene->mRootNode, bone->mName.data);
        if (!joint) continue;
        mat4 pose, offset;
        world_transform(walk, joint, pose);
        from_assimp(&bone->mOffsetMatrix, offset);
        glm_mat4_mul(pose, offset, pose);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight weight = bone->mWeights[j];
            for (int column = 0; column < 4 && weight.mVertexId < mesh->mNumVertices; column++)
                glm_vec4_muladds(pose[column], weight.mWeight, poses[weight.mVertexId][column]);
        }
    }
    return poses;
}

// Returns whether the transform mirrors. Doubles, because a tiny scale is cubed on the way.
static bool place_vertex(Vertex *vertex, mat4 transform) {
    glm_mat4_mulv3(transform, vertex->position, 1, vertex->position);
    double normal[3] = {0}, determinant = 0;
    for (int column = 0; column < 3; column++) {
        const float *a = transform[(column + 1) % 3], *b = transform[(column + 2) % 3];
        for (int row = 0; row < 3; row++) {
            int next = (row + 1) % 3, last = (row + 2) % 3;
            double cofactor = (double)a[next] * b[last] - (double)a[last] * b[next];
            normal[row] += cofactor * vertex->normal[column];
            if (column == 0) determinant += cofactor * transform[0][row];
        }
    }
    double length = sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (int i = 0; i < 3; i++)
        vertex->normal[i] = (float)(normal[i] / (determinant < 0 ? -length : length));
    return determinant < 0;
}

static void read_vertex(const struct aiMesh *mesh, unsigned index, const UvMapping *mapping,
                        Vertex *vertex) {
    memcpy(vertex->position, &mesh->mVertices[index], sizeof vertex->position);
    if (mesh->mNormals) memcpy(vertex->normal, &mesh->mNormals[index], sizeof vertex->normal);
    if (mesh->mColors[0]) memcpy(vertex->color, &mesh->mColors[0][index], sizeof vertex->color);
    const struct aiVector3D *uvs = mesh->mTextureCoords[mapping->set];
    if (!uvs) uvs = mesh->mTextureCoords[0];
    if (!uvs) return;
    for (int i = 0; i < 2; i++) {
        const float *row = mapping->rows[i];
        vertex->uv[i] = row[0] * uvs[index].x + row[1] * uvs[index].y + row[2];
    }
}

static bool is_finite(const float vector[3]) { return isfinite(vector[0] + vector[1] + vector[2]); }

// Replaces the normals that were missing, zero or not numbers.
static bool mend_normals(Geometry *geometry, Error *err) {
    size_t first = 0, count = geometry->vertex_count;
    while (first < count && is_finite(geometry->vertices[first].normal)) first++;
    if (first == count) return true;
    Geometry computed;
    if (!geometry_create(&computed, count, 0, err)) return false;
    memcpy(computed.vertices, geometry->vertices, count * sizeof(Vertex));
    Geometry indexed = *geometry;
    indexed.vertices = computed.vertices;
    geometry_compute_normals(&indexed);
    for (size_t i = first; i < count; i++)
        if (!is_finite(geometry->vertices[i].normal)) geometry->vertices[i] = computed.vertices[i];
    geometry_free(&computed);
    return true;
}

static bool read_faces(const struct aiMesh *mesh, unsigned corners, bool mirrored,
                       Geometry *geometry, Error *err) {
    geometry->mode = corners == 3 ? MODE_TRIANGLES : corners == 2 ? MODE_LINES : MODE_POINTS;
    size_t count = 0;
    for (; !mesh->mNumFaces && count < mesh->mNumVertices; count++) // a cloud of points
        geometry->indices[count] = (uint32_t)count;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned j = 0; face->mNumIndices == corners && j < corners; j++) {
            uint32_t index = face->mIndices[mirrored ? corners - 1 - j : j];
            if (index >= mesh->mNumVertices) return error_set(err, "a face names a missing vertex");
            geometry->indices[count++] = index;
        }
    }
    geometry->index_count = count;
    return true;
}

static bool read_geometry(Walk *walk, const struct aiNode *node, const struct aiMesh *mesh,
                          Geometry *geometry, Error *err) {
    unsigned corners = 1;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices > corners && mesh->mFaces[i].mNumIndices <= 3)
            corners = mesh->mFaces[i].mNumIndices;
    size_t indices = mesh->mNumFaces ? (size_t)mesh->mNumFaces * corners : mesh->mNumVertices;
    if (!geometry_create(geometry, mesh->mNumVertices, indices, err)) return false;

    mat4 world, *poses = mesh->mNumBones ? pose_skin(walk, mesh) : NULL;
    world_transform(walk, node, world);
    UvMapping mapping = assimp_uv_mapping(walk->scene->mMaterials[mesh->mMaterialIndex]);
    bool mirrored = false, finite = true;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        Vertex *vertex = &geometry->vertices[i];
        read_vertex(mesh, i, &mapping, vertex);
        bool skinned = poses && poses[i][3][3] > 0;
        if (skinned) glm_mat4_scale(poses[i], 1 / poses[i][3][3]);
        mirrored = place_vertex(vertex, skinned ? poses[i] : world);
        finite &= is_finite(vertex->position);
    }
    free(poses);
    if (!finite) return error_set(err, "a vertex's position is not a finite number");
    return read_faces(mesh, corners, mirrored, geometry, err) && mend_normals(geometry, err);
}

static bool take_node(Walk *walk, const struct aiNode *node, Error *err) {
    Model *model = walk->model;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = walk->scene->mMeshes[node->mMeshes[i]];
        if (!mesh->mNumVertices) continue;
        // Nodes can repeat a mesh, so a small file may stand for any number of vertices.
        walk->vertex_count += mesh->mNumVertices;
        if (!limit_check(LIMIT_VERTICES, (double)walk->vertex_count, "the model", err))
            return false;
        model->parts =
            memory_grow(model->parts, model->part_count, &walk->capacity, sizeof *model->parts);
        ModelPart *part = &model->parts[model->part_count];
        snprintf(part->name, sizeof part->name, "%.127s", node->mName.data);
        part->material = mesh->mMaterialIndex;
        if (!read_geometry(walk, node, mesh, &part->geometry, err)) return false;
        if (part->geometry.index_count) model->part_count++;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        if (!take_node(walk, node->mChildren[i], err)) return false;
    return true;
}

bool assimp_take_parts(Model *model, const struct aiScene *scene, Error *err) {
    Walk walk = {.model = model, .scene = scene};
    find_root(scene, walk.root);
    if (scene->mRootNode && !take_node(&walk, scene->mRootNode, err)) return false;
    return model->part_count || error_set(err, "it holds nothing to draw");
}
