#include "gfx/draw/shapes.h"

#include <math.h>
#include <string.h>

// Every shape is made of patches: grids over (u, v), whose front is the side of du x dv.
typedef struct Patch {
    int columns, rows;
    void (*place)(const struct Patch *patch, double u, double v, Vertex *vertex);
    double values[9];                // for `place`
    bool pinched_start, pinched_end; // all of the first or last row is one point
} Patch;

static void set3(float *out, double x, double y, double z) {
    out[0] = (float)x;
    out[1] = (float)y;
    out[2] = (float)z;
}

// Exact at quarter turns, so that seams and poles close to the bit.
static void turn(double turns, double *cosine, double *sine) {
    *cosine = cos(2 * M_PI * fmod(turns, 1));
    *sine = sin(2 * M_PI * fmod(turns, 1));
    if (fabs(*cosine) < 1e-12) *cosine = 0;
    if (fabs(*sine) < 1e-12) *sine = 0;
}

// Values: the centre, then the edges along u and v.
static void place_flat(const Patch *patch, double u, double v, Vertex *vertex) {
    const double *centre = patch->values, *a = centre + 3, *b = centre + 6;
    for (int i = 0; i < 3; i++) {
        vertex->position[i] = (float)(centre[i] + (u - 0.5) * a[i] + (v - 0.5) * b[i]);
        double across = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
        vertex->normal[i] = (float)((across > 0) - (across < 0));
    }
}

// Turns a point of a profile, and its normal, about y. The seam faces -z.
static void revolve(double u, double radius, double y, double outward, double upward,
                    Vertex *vertex) {
    double cosine, sine;
    turn(u, &cosine, &sine);
    set3(vertex->position, -radius * sine, y, -radius * cosine);
    set3(vertex->normal, -outward * sine, upward, -outward * cosine);
}

// Values: the radius and y at the start, then at the end.
static void place_cone(const Patch *patch, double u, double v, Vertex *vertex) {
    const double *at = patch->values;
    double run = at[2] - at[0], rise = at[3] - at[1], length = hypot(run, rise);
    revolve(u, at[0] * (1 - v) + at[2] * v, at[1] * (1 - v) + at[3] * v, rise / length,
            -run / length, vertex);
    if (rise != 0) return;
    double diameter = 2 * fabs(run); // a cap is mapped flat
    vertex->uv[0] = (float)(0.5 + vertex->position[0] / diameter);
    vertex->uv[1] = (float)(0.5 - vertex->normal[1] * vertex->position[2] / diameter);
}

// Values: the arc's distance from the axis, its radius, and the turns it makes from its start.
static void place_arc(const Patch *patch, double u, double v, Vertex *vertex) {
    const double *at = patch->values;
    double cosine, sine;
    turn(at[3] + at[2] * v, &cosine, &sine);
    revolve(u, at[0] + at[1] * cosine, at[1] * sine, cosine, sine, vertex);
}

static uint32_t *add_triangles(const Patch *patch, uint32_t first, uint32_t *index) {
    uint32_t stride = (uint32_t)patch->columns + 1;
    for (int row = 0; row < patch->rows; row++) {
        for (int column = 0; column < patch->columns; column++) {
            uint32_t a = first + (uint32_t)row * stride + (uint32_t)column, b = a + stride;
            const uint32_t corners[6] = {a, a + 1, b + 1, a, b + 1, b};
            size_t from = patch->pinched_start && row == 0 ? 3 : 0;
            size_t to = patch->pinched_end && row == patch->rows - 1 ? 3 : 6;
            memcpy(index, corners + from, (to - from) * sizeof *index);
            index += to - from;
        }
    }
    return index;
}

static bool build(Geometry *geometry, const Patch *patches, int count, Error *err) {
    double vertices = 0, indices = 0; // doubles cannot overflow
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        vertices += (patch->columns + 1.0) * (patch->rows + 1.0);
        indices +=
            3.0 * patch->columns * (2.0 * patch->rows - patch->pinched_start - patch->pinched_end);
    }
    if (!geometry_create(geometry, (size_t)fmin(vertices, 1e18), (size_t)fmin(indices, 1e18), err))
        return false;
    Vertex *vertex = geometry->vertices;
    uint32_t *index = geometry->indices;
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        index = add_triangles(patch, (uint32_t)(vertex - geometry->vertices), index);
        for (int row = 0; row <= patch->rows; row++) {
            for (int column = 0; column <= patch->columns; column++, vertex++) {
                double u = (double)column / patch->columns, v = (double)row / patch->rows;
                vertex->uv[0] = (float)u;
                vertex->uv[1] = (float)v;
                patch->place(patch, u, v, vertex);
            }
        }
    }
    return true;
}

bool shape_plane(Geometry *geometry, const double size[2], const int segments[2], Error *err) {
    Patch patch = {segments[0], segments[1], place_flat,
                   .values = {0, 0, 0, size[0], 0, 0, 0, 0, -size[1]}};
    return build(geometry, &patch, 1, err);
}

bool shape_box(Geometry *geometry, const double size[3], int segments, Error *err) {
    static const double faces[6][9] = {
        {0.5, 0, 0, 0, 0, -1, 0, 1, 0}, {-0.5, 0, 0, 0, 0, 1, 0, 1, 0},
        {0, 0.5, 0, 1, 0, 0, 0, 0, -1}, {0, -0.5, 0, 1, 0, 0, 0, 0, 1},
        {0, 0, 0.5, 1, 0, 0, 0, 1, 0},  {0, 0, -0.5, -1, 0, 0, 0, 1, 0},
    };
    Patch patches[6];
    for (int face = 0; face < 6; face++) {
        patches[face] = (Patch){segments, segments, .place = place_flat};
        for (int i = 0; i < 9; i++) patches[face].values[i] = faces[face][i] * size[i % 3];
    }
    return build(geometry, patches, 6, err);
}

bool shape_sphere(Geometry *geometry, double radius, int segments, Error *err) {
    Patch patch = {segments, (segments + 1) / 2, place_arc, {0, radius, 0.5, 0.75}, true, true};
    return build(geometry, &patch, 1, err);
}

bool shape_cylinder(Geometry *geometry, const Cylinder *cylinder, Error *err) {
    double bottom = cylinder->radius, top = cylinder->top_radius, y = cylinder->height / 2;
    Patch patches[] = {
        {cylinder->segments, cylinder->rings, place_cone, {bottom, -y, top, y}, false, top == 0},
        {cylinder->segments, 1, place_cone, {0, -y, bottom, -y}, true, false},
        {cylinder->segments, 1, place_cone, {top, y, 0, y}, false, true},
    };
    return build(geometry, patches, top == 0 ? 2 : 3, err);
}

bool shape_torus(Geometry *geometry, double radius, double tube_radius, int segments, Error *err) {
    int rows = segments < 6 ? 3 : (segments + 1) / 2;
    Patch patch = {segments, rows, place_arc, .values = {radius, tube_radius, 1, 0.5}};
    return build(geometry, &patch, 1, err);
}
