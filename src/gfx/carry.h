// Lets uniforms that change from draw to draw travel with each instance, as its transform does, so
// that those draws can still be one call. Calls no OpenGL.
#pragma once

#include "gfx/program.h"

// Slots of a shader's plain program, in that program's order.
typedef struct Carried {
    int count;
    Slot *slots[MAX_CARRIED];
} Carried;

// Adds the uniforms in which `values` differ from what `bound`, a program of the same shader,
// holds. Returns false if one of them cannot be carried. Samplers are not looked at.
bool carry_collect(Carried *carried, Program *plain, const Program *bound, const Values *values);

// Writes a stage that reads an input wherever it read one of those uniforms.
void carry_rewrite(const Carried *carried, const Source *stage, bool vertex, Buffer *text);
// Whether a program of such stages has stopped reading them all. Macros can hide a use.
bool carry_succeeded(const Carried *carried, Program *rewritten);
