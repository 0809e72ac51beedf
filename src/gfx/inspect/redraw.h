// For this folder: makes logged draws again, into float targets of its own.
//
// It asks nothing of OpenGL that WebGL 2 lacks: no queries, and only colour is read back.
#pragma once

#include "gfx/draw/batch.h"
#include "gfx/inspect/draw_log.h"

typedef struct {
    const DrawLog *log;
    DrawState state;
    Texture *colors[MAX_COLOR_TARGETS]; // rgba32f, made when first needed
    Texture *depth;
    int width, height;
    bool upright; // a cube's face, whose first row is its top
} Redrawer;

typedef struct {
    int draw;
    Program *program;
    Uniforms *extra; // may be NULL
    Pixel pixel;
    int color_count; // may be 0 with depth
    bool depth;      // tests and writes it as the draw did
    Blend blend;
    bool one_vertex; // draws it as a point, in place of the mesh
    int vertex, instance;
} Redraw;

void redraw_free(Redrawer *redrawer);

// Gives the targets the size of the draw's, or with LOG_NONE a single pixel.
void redraw_fit(Redrawer *redrawer, int draw);
// Sets the depth buffer to a copy of `from`'s layer. NULL makes it blank.
bool redraw_set_depth(Redrawer *redrawer, Texture *from, int layer, Error *err);
bool redraw_clear(Redrawer *redrawer, int color_count, Pixel pixel, Error *err);
bool redraw(Redrawer *redrawer, const Redraw *desc, Error *err);
void redraw_read(Redrawer *redrawer, int color, Pixel pixel, float rgba[4]);

// What the draw's programs take their uniforms from. The list must outlive the result.
Values redraw_values(const DrawLog *log, int draw, const UniformList *list, Builtins *builtins);
Raster redraw_raster(const DrawLog *log, int draw);
