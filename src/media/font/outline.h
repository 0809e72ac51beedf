// A glyph's shape as quadratic curves. Lengths are in heights of a capital letter, and y is up.
#pragma once

#include "base/buffer.h"

typedef struct {
    float x, y;
} Point;

typedef struct {
    Point from, control, to;
    bool starts; // a contour, which the last curve before the next start closes
} Curve;

// Filled where the contours wind around a point. No curve turns back in x or in y.
typedef struct {
    Buffer curves;
    Point low, high; // the box around it
    Point pen;
    bool pen_lifted;
} Outline;

static inline const Curve *outline_curves(const Outline *outline) {
    return (const Curve *)outline->curves.data;
}
static inline size_t outline_count(const Outline *outline) {
    return outline->curves.size / sizeof(Curve);
}
Point curve_point(const Curve *curve, float t);

// If memory runs out, `curves.failed` says so.
void outline_move(Outline *outline, Point to);
void outline_line(Outline *outline, Point to);
void outline_quadratic(Outline *outline, Point control, Point to);
void outline_cubic(Outline *outline, Point first, Point second, Point to);

// Lines through points, one after another. A closed one ends with its first point.
typedef struct {
    Point at;
    bool starts;
} PathPoint;

// Adds the contours to a list of PathPoint, as lines that stray by at most `tolerance`.
void outline_flatten(const Outline *outline, float tolerance, Buffer *paths);
