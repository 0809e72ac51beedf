// Lets uniforms that change from draw to draw travel with each instance, as its transform does, so
// that those draws can still be one call.
#pragma once

#include "gfx/shader/program.h"

// Slots of a shader's plain program, in that program's order.
typedef struct Carried {
    int count;
    Slot *slots[MAX_CARRIED];
} Carried;

// Adds the uniforms in which `values` differ from what `bound`, a program of the same shader,
// holds. Returns false if one of them cannot be carried. Samplers are not looked at.
bool carry_collect(Carried *carried, Program *plain, const Program *bound, const Values *values);

// A program like `plain`, made from the same `desc`, that takes those uniforms from its instances.
// NULL unless it is sure to draw the same.
Program *carry_acquire_program(const Carried *carried, const Program *plain, ProgramDesc desc);
