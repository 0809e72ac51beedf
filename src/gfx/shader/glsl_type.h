// The GLSL types that uniforms and captured outputs can have.
#pragma once

#include "gfx/format.h"
#include "gfx/gl.h"

#include <stdint.h>

typedef enum { BASE_FLOAT, BASE_INT, BASE_UINT, BASE_BOOL, BASE_SAMPLER, BASE_OTHER } BaseType;

typedef struct {
    GLenum code;
    const char *name;
    BaseType base;
    int components;
    Shape shape; // of a sampler
    bool shadow;
} GlslType;

// One component, as OpenGL takes it.
typedef union {
    float real;
    int32_t integer;
    uint32_t natural;
} Word;

const GlslType *glsl_type(GLenum code); // BASE_OTHER for those that we cannot set
void glsl_type_upload(const GlslType *type, GLint location, int count, const Word *words);
