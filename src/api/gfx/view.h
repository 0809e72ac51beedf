// A camera's geometry: from where it stands and how the user turned it, to matrices and rays.
#pragma once

#include "api/data/frame.h"

typedef struct {
    double position[3], target[3], up[3];
    double fov_degrees, ortho_m, near_m, far_m; // ortho_m is 0 for a perspective
    float view[16], projection[16];             // these count if given
    bool view_given, projection_given;
} View;

bool view_has_aim(const View *view);
bool view_check(const View *view, Error *err);
void view_orbit(View *view, const Orbit *orbit);
// The orbit that turns the eye where it stands, right and down in radians, and then moves it right,
// up and forward, in distances from `view` to its target.
Orbit view_fly(const View *view, Orbit orbit, const double turn[2], const double move[3]);
// Turns it, where it stands, to look through a cube map's face, from 0.
void view_through_face(View *view, int face);

void view_matrix(const View *view, float out[16]);
void view_projection(const View *view, double aspect, float out[16]);
// `point` is 0..1 from the bottom left. A perspective's rays start at the eye.
void view_ray(const View *view, double aspect, const double point[2], double origin[3],
              double direction[3]);
