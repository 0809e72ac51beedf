// From one of assimp's meshes, which mostly have a vertex for every corner, to a shape.
#include "media/model/assimp/assimp.h"

#include "base/memory.h"
#include "media/model/normals.h"
#include "media/model/reading.h"
#include "media/model/weld.h"

#include <stdlib.h>
#include <string.h>

typedef struct aiVector3D Vector;

typedef struct {
    const struct aiMesh *mesh;
    const UvPlan *plan;
    const Vector *normals, *uvs, *second_uvs;
    Influences *influences[INFLUENCE_SETS];
    uint32_t *indices;
    size_t index_count;
    unsigned corners; // of each face
} ShapeSource;

static bool read_faces(ShapeSource *source, Error *err) {
    const struct aiMesh *mesh = source->mesh;
    source->corners = 1;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices > source->corners && mesh->mFaces[i].mNumIndices <= 3)
            source->corners = mesh->mFaces[i].mNumIndices;
    size_t room = mesh->mNumFaces ? (size_t)mesh->mNumFaces * source->corners : mesh->mNumVertices;
    source->indices = memory_zeroed(room, sizeof *source->indices);
    size_t count = 0;
    for (; !mesh->mNumFaces && count < room; count++) // a cloud of points
        source->indices[count] = (uint32_t)count;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned j = 0; face->mNumIndices == source->corners && j < source->corners; j++) {
            if (face->mIndices[j] >= mesh->mNumVertices)
                return error_set(err, "a face names a missing vertex");
            source->indices[count++] = face->mIndices[j];
        }
    }
    source->index_count = count;
    return count || error_set(err, "a mesh has no whole faces");
}

static void read_bones(Model *model, ShapeSource *source) {
    const struct aiMesh *mesh = source->mesh;
    for (int set = 0; set < INFLUENCE_SETS; set++)
        source->influences[set] = memory_zeroed(mesh->mNumVertices, sizeof(Influences));
    bool all_kept = true;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        for (unsigned j = 0; j < mesh->mBones[i]->mNumWeights; j++) {
            struct aiVertexWeight weight = mesh->mBones[i]->mWeights[j];
            if (weight.mVertexId < mesh->mNumVertices)
                all_kept &= shape_add_influence(source->influences, weight.mVertexId, (uint16_t)i,
                                                weight.mWeight);
        }
    }
    shape_settle_influences(source->influences, mesh->mNumVertices, (uint16_t)mesh->mNumBones);
    if (!all_kept) reading_warn_of_weak_joints(model);
}

static bool weld_vertices(const ShapeSource *source, Weld *weld, Error *err) {
    const struct aiMesh *mesh = source->mesh;
    const WeldStream own[] = {{mesh->mVertices, sizeof(Vector)},
                              {source->normals, sizeof(Vector)},
                              {source->uvs, sizeof(Vector)},
                              {source->second_uvs, sizeof(Vector)},
                              {mesh->mColors[0], sizeof(struct aiColor4D)},
                              {source->influences[0], sizeof(Influences)},
                              {source->influences[1], sizeof(Influences)}};
    WeldStream *streams = memory_zeroed(COUNT_OF(own) + mesh->mNumAnimMeshes, sizeof *streams);
    memcpy(streams, own, sizeof own);
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++)
        streams[COUNT_OF(own) + i] = (WeldStream){mesh->mAnimMeshes[i]->mVertices, sizeof(Vector)};
    bool *used = memory_zeroed(mesh->mNumVertices, sizeof *used);
    for (size_t i = 0; i < source->index_count; i++) used[source->indices[i]] = true;
    bool good = weld_find(weld, streams, COUNT_OF(own) + mesh->mNumAnimMeshes, mesh->mNumVertices,
                          used, err);
    free(used);
    free(streams);
    return good;
}

static void read_vertices(const ShapeSource *source, const Weld *weld, Geometry *geometry) {
    const struct aiMesh *mesh = source->mesh;
    if (source->second_uvs)
        geometry->second_uvs = memory_zeroed(weld->group_count, sizeof(float[2]));
    for (int set = 0; set < INFLUENCE_SETS && source->influences[set]; set++) {
        geometry->influences[set] = memory_zeroed(weld->group_count, sizeof(Influences));
        for (size_t i = 0; i < weld->group_count; i++)
            geometry->influences[set][i] = source->influences[set][weld->firsts[i]];
    }
    for (size_t i = 0; i < weld->group_count; i++) {
        Vertex *vertex = &geometry->vertices[i];
        size_t from = weld->firsts[i];
        memcpy(vertex->position, &mesh->mVertices[from], sizeof vertex->position);
        if (source->normals) memcpy(vertex->normal, &source->normals[from], sizeof vertex->normal);
        if (mesh->mColors[0]) memcpy(vertex->color, &mesh->mColors[0][from], sizeof vertex->color);
        if (source->second_uvs)
            memcpy(geometry->second_uvs[i], &source->second_uvs[from], sizeof(float[2]));
        if (!source->uvs) continue;
        memcpy(vertex->uv, &source->uvs[from], sizeof vertex->uv);
        uv_mapping_apply(&source->plan->first, vertex->uv);
    }
}

// assimp gives where a target's vertices end up, rather than how far they move.
static void *differences(const Vector *from, const Vector *to, const Weld *weld) {
    if (!from || !to) return NULL;
    Vector *shifts = memory_zeroed(weld->group_count, sizeof *shifts);
    for (size_t i = 0; i < weld->group_count; i++) {
        Vector a = from[weld->firsts[i]], b = to[weld->firsts[i]];
        shifts[i] = (Vector){b.x - a.x, b.y - a.y, b.z - a.z};
    }
    return shifts;
}

static void read_targets(const ShapeSource *source, const Weld *weld, size_t count,
                         ModelShape *shape) {
    const struct aiMesh *mesh = source->mesh;
    if (!mesh->mNumAnimMeshes) return;
    shape->targets = memory_zeroed(count, sizeof *shape->targets);
    shape->target_count = count;
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        shape->targets[i].positions =
            differences(mesh->mVertices, mesh->mAnimMeshes[i]->mVertices, weld);
        shape->targets[i].normals =
            differences(source->normals, mesh->mAnimMeshes[i]->mNormals, weld);
    }
}

// Outside PLY, only the triangles of one polygon share a vertex.
static bool add_smooth_normals(const ShapeSource *source, ModelFormat format, ModelShape *shape,
                               Error *err) {
    if (format == MODEL_PLY) return normals_smooth(shape, NULL, err);
    uint32_t *last_use = memory_zeroed(source->mesh->mNumVertices, sizeof *last_use);
    for (size_t i = 0; i < source->index_count; i++) last_use[source->indices[i]] = (uint32_t)i;
    for (size_t i = 0; i < source->index_count; i++)
        source->indices[i] = last_use[source->indices[i]];
    free(last_use);
    return normals_smooth(shape, source->indices, err);
}

bool assimp_take_shape(AssimpScene *import, const struct aiMesh *mesh, size_t target_count,
                       ModelShape *shape, Error *err) {
    if (mesh->mNumBones >= UINT16_MAX) return error_set(err, "a mesh has too many bones");
    const UvPlan *plan = &import->uv_plans[mesh->mMaterialIndex];
    // Many programs write zeros for an STL's normals; its winding always tells.
    ShapeSource source = {
        .mesh = mesh,
        .plan = plan,
        .normals = import->format == MODEL_STL ? NULL : mesh->mNormals,
        .uvs = mesh->mTextureCoords[mesh->mTextureCoords[plan->first.set] ? plan->first.set : 0],
        .second_uvs = mesh->mTextureCoords[plan->second_set]};
    if (mesh->mNumBones) read_bones(import->model, &source);
    Weld weld = {0};
    Geometry *geometry = &shape->geometry;
    bool good = read_faces(&source, err) && weld_vertices(&source, &weld, err) &&
                geometry_create(geometry, weld.group_count, source.index_count, err);
    if (good) {
        geometry->mode = source.corners == 3   ? MODE_TRIANGLES
                         : source.corners == 2 ? MODE_LINES
                                               : MODE_POINTS;
        for (size_t i = 0; i < source.index_count; i++)
            geometry->indices[i] = weld.group_of[source.indices[i]];
        read_vertices(&source, &weld, geometry);
        read_targets(&source, &weld, target_count, shape);
    }
    weld_free(&weld);
    if (good && !source.normals && source.corners == 3)
        good = import->format == MODEL_STL
                   ? normals_flat(shape, err)
                   : add_smooth_normals(&source, import->format, shape, err);
    for (int set = 0; set < INFLUENCE_SETS; set++) free(source.influences[set]);
    free(source.indices);
    return good;
}
