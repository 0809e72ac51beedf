// From a shape's own space to its model's, in main memory.
#pragma once

#include "media/model/model.h"

// The part's shape, morphed by `weights` (all the rig's) and then skinned or moved by `nodes` (each
// node's matrix in the model's space). A part without a shape is copied. `placed` has no
// influences.
bool model_place_part(const Model *model, const ModelPart *part, const float (*nodes)[4][4],
                      const float *weights, Geometry *placed, Error *err);

// The same, for a geometry that starts as the shape's own and is changed where it lies.
bool place_geometry(const Model *model, const ModelPart *part, const float (*nodes)[4][4],
                    const float *weights, Geometry *geometry, Error *err);

// A copy of `shape` for each matrix, all in one shape.
bool place_instances(const ModelShape *shape, const float (*matrices)[4][4], size_t count,
                     ModelShape *all, Error *err);
