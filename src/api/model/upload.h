// A model's geometry on its way to the GPU.
#pragma once

#include "gfx/draw/mesh.h"
#include "gfx/texture/texture.h"
#include "media/model/motion/reach.h"
#include "media/model/motion/skinning.h"

// Takes what `geometry` holds, also on failure. Its optional lists become a_uv2, a_tangent and so
// on.
bool upload_take_geometry(MeshData *data, Geometry *geometry, Error *err);
// The other way, without the joints. The mesh keeps what the result points at.
Geometry upload_view_geometry(const Mesh *mesh);

typedef struct {
    Mesh *mesh;
    Texture *morphs; // NULL if it has no targets
    ShapeReach reach;
} UploadedShape;

// What it takes to draw a model in any pose.
typedef struct {
    UploadedShape *shapes;
    size_t shape_count, bytes;
    SkinFrame *frames;
    ModelBox still; // around the parts that never move
} UploadedRig;

// Reads the parts' geometry, so it comes before they are taken. Free it also after a failure.
bool upload_rig(UploadedRig *rig, const Model *model, Error *err);
void upload_free_rig(UploadedRig *rig);
