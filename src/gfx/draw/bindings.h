// What OpenGL is known to have bound, so that a draw sets only what differs from the last.
#pragma once

#include "gfx/shader/program.h"
#include "gfx/shader/shader.h"
#include "gfx/texture/target.h"

typedef struct {
    Raster raster;
    bool clipped, mirrored, point_size;
} Switches;

// All zero stands for nothing known.
typedef struct {
    const Program *program;
    Attachments attachments;
    bool switches_known;
    Switches switches;
    GLuint textures[MAX_UNITS], samplers[MAX_UNITS];
    int units_used;
    bool model_known;
    GLint model_location;
    float model[16];
} Bindings;

void bindings_use_program(Bindings *bound, const Program *program);
void bindings_attach(Bindings *bound, const Attachments *attachments);
void bindings_set_switches(Bindings *bound, Switches switches);
void bindings_set_textures(Bindings *bound, const Unit *units, int count);
bool bindings_have_textures(const Bindings *bound, const Unit *units, int count);
// Gives a_model, at `location` or -1, one value for all instances.
void bindings_set_model(Bindings *bound, GLint location, const float model[16]);
// Turns off what would disturb other uses of OpenGL, and forgets the rest.
void bindings_reset(Bindings *bound);
