// Answers questions about a logged frame by drawing parts of it again with rewritten shaders.
// Nothing that it does reaches the scene's textures.
#pragma once

#include "gfx/inspect/draw_log.h"
#include "glsl/probe.h"

typedef struct Inspector Inspector;

// Takes the log. `*files` is the present scene's view, for finding the lines of inline source.
Inspector *inspector_create(DrawLog *log, DiskView *const *files);
void inspector_destroy(Inspector *inspector); // takes NULL
const DrawLog *inspector_log(const Inspector *inspector);

// One run of a shader.
typedef struct {
    int draw;
    bool in_vertex;
    Pixel pixel;
    bool unseen; // takes a fragment even if it was discarded, or failed the depth test
    int vertex, instance;
} Subject;

// NULL on failure. It lasts as long as the inspector.
const StageOutline *inspector_outline(Inspector *inspector, const Subject *subject, Error *err);
// Its files may be gone, so locate its lines through the second.
const Source *inspector_source(Inspector *inspector, const Subject *subject);
Location inspector_locate(Inspector *inspector, const Subject *subject, int line);

// Compiles the probe that the next two run. `probe.vertex` comes from the subject.
bool inspector_load_probe(Inspector *inspector, const Subject *subject, Probe probe, Error *err);
// Gives the value and then the facts; both are zero if there was no fragment.
bool inspector_run(Inspector *inspector, const Subject *subject, const int ask[ASK_COUNT],
                   float answer[8], Error *err);
// The same for every pixel of the draw's pass where its shader shows. Release both textures.
bool inspector_run_everywhere(Inspector *inspector, int draw, const int ask[ASK_COUNT],
                              Texture *answer[2], Error *err);

typedef enum { FATE_MISSED, FATE_DISCARDED, FATE_HIDDEN, FATE_DRAWN } Fate;

typedef struct {
    Fate fate; // FATE_HIDDEN failed the depth test
    int vertex, instance;
    float depth;
    float colors[MAX_COLOR_TARGETS][4]; // before blending, if drawn
} PixelTouch;

// Whether any of these draws of one pass has a fragment there, be it seen or not.
bool inspector_any_cover(Inspector *inspector, int first, int count, Pixel pixel, bool *covers,
                         Error *err);
bool inspector_touch(Inspector *inspector, int draw, Pixel pixel, PixelTouch *touch, Error *err);

// Finds the first draw whose shader gives NaN, or with `infinity` that too, and a pixel where it
// does. `found->draw` is LOG_NONE if there is none. `floats` is whether to try float targets also.
bool inspector_find_nan(Inspector *inspector, bool floats, bool infinity, Subject *found,
                        Error *err);
