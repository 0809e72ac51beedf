// The built-in shapes, centred on the origin and wound counter-clockwise. Lengths are metres.
#pragma once

#include "media/model/geometry.h"

bool shape_plane(Geometry *geometry, const double size[2], const int segments[2], Error *err);
bool shape_box(Geometry *geometry, const double size[3], int segments, Error *err);
bool shape_sphere(Geometry *geometry, double radius, int segments, Error *err);

typedef struct {
    double radius, top_radius, height;
    int segments, rings;
} Cylinder;
bool shape_cylinder(Geometry *geometry, const Cylinder *cylinder, Error *err);
bool shape_torus(Geometry *geometry, double radius, double tube_radius, int segments, Error *err);
