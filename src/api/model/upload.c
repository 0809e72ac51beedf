#include "api/model/upload.h"

#include "base/limits.h"
#include "base/memory.h"
#include "gfx/texture/texel_list.h"

#include <stdio.h>
#include <stdlib.h>

static float *add_attribute(MeshData *data, const char *name, int width, void *values) {
    if (!values) return NULL;
    Attribute *attribute = &data->attributes[data->attribute_count++];
    *attribute = (Attribute){.width = width, .values = values};
    snprintf(attribute->name, sizeof attribute->name, "%s", name);
    return values;
}

static bool add_influences(MeshData *data, const Influences *influences, int set) {
    static const char *const names[][2] = {{"a_joints", "a_weights"}, {"a_joints2", "a_weights2"}};
    size_t count = data->geometry.vertex_count;
    float *joints = add_attribute(data, names[set][0], 4, calloc(count + 1, sizeof(float[4])));
    float *weights = add_attribute(data, names[set][1], 4, calloc(count + 1, sizeof(float[4])));
    for (size_t i = 0; joints && weights && i < 4 * count; i++) {
        const Influences *vertex = &influences[i / 4];
        weights[i] = vertex->weights[i % 4];
        if (weights[i] > 0) joints[i] = vertex->joints[i % 4];
    }
    return joints && weights;
}

bool upload_take_geometry(MeshData *data, Geometry *geometry, Error *err) {
    *data = (MeshData){.geometry = {geometry->mode, geometry->vertices, geometry->indices,
                                    geometry->vertex_count, .index_count = geometry->index_count}};
    add_attribute(data, "a_tangent", 4, geometry->tangents);
    add_attribute(data, "a_uv2", 2, geometry->second_uvs);
    bool ok = true;
    for (int set = 0; set < INFLUENCE_SETS; set++) {
        if (geometry->influences[set]) ok &= add_influences(data, geometry->influences[set], set);
        free(geometry->influences[set]);
    }
    *geometry = (Geometry){0};
    if (!ok) mesh_data_free(data);
    return ok || error_set(err, "out of memory for a mesh's joints");
}

Geometry upload_view_geometry(const Mesh *mesh) {
    const MeshData *data = mesh_data(mesh);
    const Attribute *uvs = mesh_data_attribute(data, "a_uv2");
    const Attribute *tangents = mesh_data_attribute(data, "a_tangent");
    Geometry view = data->geometry;
    if (uvs) view.second_uvs = (float(*)[2])uvs->values;
    if (tangents) view.tangents = (float(*)[4])tangents->values;
    return view;
}

static Texture *upload_morphs(const ModelShape *shape, Error *err) {
    size_t count = skinning_morph_texels(shape);
    if (!limit_check(LIMIT_GPU_MEMORY, (double)count * sizeof(float[4]), "a mesh's morph targets",
                     err))
        return NULL;
    float(*texels)[4] = calloc(count + 1, sizeof *texels);
    if (!texels) {
        error_set(err, "out of memory for morph targets");
        return NULL;
    }
    skinning_write_morphs(shape, texels);
    Texture *texture = texel_list_create(*texels, count, err);
    free(texels);
    if (!texture) error_prefix(err, "its morph targets do not fit in a texture: ");
    return texture;
}

static bool upload_shape(UploadedShape *uploaded, const ModelShape *shape, Error *err) {
    Geometry copy; // the model keeps its own, for pose:mesh
    MeshData data;
    if (!geometry_merge(&(const Geometry *){&shape->geometry}, 1, &copy, err) ||
        !upload_take_geometry(&data, &copy, err))
        return false;
    uploaded->mesh = mesh_create(&data, err);
    if (uploaded->mesh && shape->target_count) uploaded->morphs = upload_morphs(shape, err);
    return uploaded->mesh && (uploaded->morphs || !shape->target_count) &&
           reach_measure(&uploaded->reach, shape, err);
}

bool upload_rig(UploadedRig *rig, const Model *model, Error *err) {
    *rig = (UploadedRig){.shapes = memory_zeroed(model->shape_count + 1, sizeof *rig->shapes),
                         .shape_count = model->shape_count,
                         .frames = skinning_frames(&model->rig),
                         .still = BOX_EMPTY};
    if (!rig->frames) return error_set(err, "out of memory");
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        if (part->shape == MODEL_NONE) {
            for (size_t i = 0; i < part->geometry.vertex_count; i++)
                box_include(&rig->still, part->geometry.vertices[i].position);
        } else if (!rig->shapes[part->shape].mesh) {
            const ModelShape *shape = &model->shapes[part->shape];
            if (!upload_shape(&rig->shapes[part->shape], shape, err)) return false;
            rig->bytes += 2 * shape_bytes(shape);
        }
    }
    return true;
}

void upload_free_rig(UploadedRig *rig) {
    for (size_t i = 0; i < rig->shape_count; i++) {
        mesh_release(rig->shapes[i].mesh);
        texture_release(rig->shapes[i].morphs);
        reach_free(&rig->shapes[i].reach);
    }
    free(rig->shapes);
    free(rig->frames);
    *rig = (UploadedRig){0};
}
