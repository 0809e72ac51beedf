#include "media/font/outline.h"

#include <math.h>

// How far quadratics may stray from a cubic: a tenth of a pixel in a letter 5,000 pixels high.
static const float CUBIC_TOLERANCE = 2e-5F;

enum { MOST_PIECES = 32 };

static Point mix(Point a, Point b, float t) {
    return (Point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

Point curve_point(const Curve *curve, float t) {
    return mix(mix(curve->from, curve->control, t), mix(curve->control, curve->to, t), t);
}

static float between(float value, float a, float b) {
    return fminf(fmaxf(value, fminf(a, b)), fmaxf(a, b));
}

static void add_monotonic(Outline *outline, Point control, Point to) {
    Point from = outline->pen;
    if (from.x == to.x && from.y == to.y) return;
    if (!outline_count(outline)) outline->low = outline->high = from;
    control = (Point){between(control.x, from.x, to.x), between(control.y, from.y, to.y)};
    buffer_add(&outline->curves, &(Curve){from, control, to, outline->pen_lifted}, sizeof(Curve));
    outline->low = (Point){fminf(outline->low.x, to.x), fminf(outline->low.y, to.y)};
    outline->high = (Point){fmaxf(outline->high.x, to.x), fmaxf(outline->high.y, to.y)};
    outline->pen = to;
    outline->pen_lifted = false;
}

void outline_move(Outline *outline, Point to) {
    outline->pen = to;
    outline->pen_lifted = true;
}

void outline_line(Outline *outline, Point to) {
    add_monotonic(outline, mix(outline->pen, to, 0.5F), to);
}

// Where one coordinate of a curve turns back, or 1 if it does not.
static float turning_point(float from, float control, float to) {
    bool turns = (control - from) * (to - control) < 0;
    return turns ? (from - control) / (from - 2 * control + to) : 1;
}

void outline_quadratic(Outline *outline, Point control, Point to) {
    const Curve whole = {outline->pen, control, to, false};
    float in_x = turning_point(whole.from.x, control.x, to.x);
    float in_y = turning_point(whole.from.y, control.y, to.y);
    const float cuts[] = {0, fminf(in_x, in_y), fmaxf(in_x, in_y), 1};
    for (int i = 1; i < 4 && cuts[i - 1] < 1; i++) {
        float start = cuts[i - 1], end = cuts[i];
        Point middle = mix(mix(whole.from, control, start), mix(control, to, start), end);
        add_monotonic(outline, middle, end < 1 ? curve_point(&whole, end) : to);
    }
}

// The polar form of a cubic: its control points between two parameters are values of this.
static Point blossom(const Point p[4], float a, float b, float c) {
    Point first = mix(p[0], p[1], a), second = mix(p[1], p[2], a), third = mix(p[2], p[3], a);
    return mix(mix(first, second, b), mix(second, third, b), c);
}

void outline_cubic(Outline *outline, Point first, Point second, Point to) {
    const Point p[4] = {outline->pen, first, second, to};
    // One quadratic strays by sqrt(3) / 36 of the third difference, and n of them by 1 / n^3 of
    // that.
    float strays =
        sqrtf(3) / 36 *
        hypotf(to.x - 3 * (second.x - first.x) - p[0].x, to.y - 3 * (second.y - first.y) - p[0].y);
    int pieces = (int)between(ceilf(cbrtf(strays / CUBIC_TOLERANCE)), 1, MOST_PIECES);
    for (int i = 1; i <= pieces; i++) {
        float start = (float)(i - 1) / (float)pieces, end = (float)i / (float)pieces;
        Point last = i < pieces ? blossom(p, end, end, end) : to;
        Point inner = mix(blossom(p, start, start, end), blossom(p, start, end, end), 0.5F);
        outline_quadratic(outline, mix(mix(outline->pen, last, 0.5F), inner, 1.5F), last);
    }
}

void outline_flatten(const Outline *outline, float tolerance, Buffer *paths) {
    for (size_t i = 0; i < outline_count(outline); i++) {
        const Curve *curve = &outline_curves(outline)[i];
        if (curve->starts) buffer_add(paths, &(PathPoint){curve->from, true}, sizeof(PathPoint));
        Point middle = mix(curve->from, curve->to, 0.5F);
        float strays = hypotf(curve->control.x - middle.x, curve->control.y - middle.y) / 2;
        int pieces = (int)between(ceilf(sqrtf(strays / tolerance)), 1, MOST_PIECES);
        for (int j = 1; j <= pieces; j++) {
            Point at = j < pieces ? curve_point(curve, (float)j / (float)pieces) : curve->to;
            buffer_add(paths, &(PathPoint){at, false}, sizeof(PathPoint));
        }
    }
}
