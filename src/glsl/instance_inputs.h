// Rewrites a stage to read some of its uniforms from the instance that is being drawn.
//
// Every token with such a name gets a new name, and only the `uniform` statements keep the old one.
// Renaming all alike keeps each scope's meaning, so the result either equals the original, or fails
// to compile, or links with other uniforms or inputs than it should. The caller must check that.
#pragma once

#include "glsl/source.h"

// A vertex input has this name and a digit.
#define CARRIED_INPUT "fx_internal_carried"

typedef struct {
    const char *name, *type;
} InstanceInput;

// Returns false where macros could make a name, or stand for one, unseen.
bool instance_inputs_rewrite(const Source *stage, bool vertex, const InstanceInput *inputs,
                             int count, Buffer *text);
