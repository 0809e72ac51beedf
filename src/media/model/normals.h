// Normals for the meshes that lack them.
#pragma once

#include "media/model/shape.h"

// Both are for triangles, and add vertices at the end where one needs several normals. Morph
// targets get the normals that go with their positions.
bool normals_flat(ModelShape *shape, Error *err);
// Smooth across gentle edges. The triangles cut from one polygon count once at each of its corners
// if `stand_ins` gives, for every index, the one index that speaks for that corner. It may be NULL.
bool normals_smooth(ModelShape *shape, const uint32_t *stand_ins, Error *err);

// Replaces the normals that are zero or not numbers.
bool normals_mend(Geometry *geometry, Error *err);
void normals_normalize(float vector[3]); // gives zero for what has no direction
