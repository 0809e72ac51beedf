// Merges a run of moved copies of a small mesh into one mesh, less the triangles that face away.
// A software renderer spends as long on each instance, and on the vertices of the triangles that it
// then culls, as on all the other vertices.
#pragma once

#include "media/model/geometry.h"

// Readies a run of `count` transforms that is seen from `eye`, a point of the world. Returns false
// if it would not pay, or if one does more than move: only a sum gives the shader's very bits.
bool merge_begin(const Geometry *mesh, const float *models, int count, const float eye[3]);
// The run's next piece, in the world's space, or NULL after the last. It lasts until the next call.
const Geometry *merge_next(void);
