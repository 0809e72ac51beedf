#include "gfx/shader/glsl_type.h"

#define NUMERIC(code, name, base, components) \
    { code, name, base, components, SHAPE_FLAT, false }

static const GlslType TYPES[] = {
    NUMERIC(GL_FLOAT, "float", BASE_FLOAT, 1),
    NUMERIC(GL_FLOAT_VEC2, "vec2", BASE_FLOAT, 2),
    NUMERIC(GL_FLOAT_VEC3, "vec3", BASE_FLOAT, 3),
    NUMERIC(GL_FLOAT_VEC4, "vec4", BASE_FLOAT, 4),
    NUMERIC(GL_INT, "int", BASE_INT, 1),
    NUMERIC(GL_INT_VEC2, "ivec2", BASE_INT, 2),
    NUMERIC(GL_INT_VEC3, "ivec3", BASE_INT, 3),
    NUMERIC(GL_INT_VEC4, "ivec4", BASE_INT, 4),
    NUMERIC(GL_UNSIGNED_INT, "uint", BASE_UINT, 1),
    NUMERIC(GL_UNSIGNED_INT_VEC2, "uvec2", BASE_UINT, 2),
    NUMERIC(GL_UNSIGNED_INT_VEC3, "uvec3", BASE_UINT, 3),
    NUMERIC(GL_UNSIGNED_INT_VEC4, "uvec4", BASE_UINT, 4),
    NUMERIC(GL_BOOL, "bool", BASE_BOOL, 1),
    NUMERIC(GL_BOOL_VEC2, "bvec2", BASE_BOOL, 2),
    NUMERIC(GL_BOOL_VEC3, "bvec3", BASE_BOOL, 3),
    NUMERIC(GL_BOOL_VEC4, "bvec4", BASE_BOOL, 4),
    NUMERIC(GL_FLOAT_MAT2, "mat2", BASE_FLOAT, 4),
    NUMERIC(GL_FLOAT_MAT3, "mat3", BASE_FLOAT, 9),
    NUMERIC(GL_FLOAT_MAT4, "mat4", BASE_FLOAT, 16),
    NUMERIC(GL_FLOAT_MAT2x3, "mat2x3", BASE_FLOAT, 6),
    NUMERIC(GL_FLOAT_MAT2x4, "mat2x4", BASE_FLOAT, 8),
    NUMERIC(GL_FLOAT_MAT3x2, "mat3x2", BASE_FLOAT, 6),
    NUMERIC(GL_FLOAT_MAT3x4, "mat3x4", BASE_FLOAT, 12),
    NUMERIC(GL_FLOAT_MAT4x2, "mat4x2", BASE_FLOAT, 8),
    NUMERIC(GL_FLOAT_MAT4x3, "mat4x3", BASE_FLOAT, 12),
    {GL_SAMPLER_2D, "sampler2D", BASE_SAMPLER, 1, SHAPE_FLAT, false},
    {GL_SAMPLER_3D, "sampler3D", BASE_SAMPLER, 1, SHAPE_VOLUME, false},
    {GL_SAMPLER_CUBE, "samplerCube", BASE_SAMPLER, 1, SHAPE_CUBE, false},
    {GL_SAMPLER_2D_SHADOW, "sampler2DShadow", BASE_SAMPLER, 1, SHAPE_FLAT, true},
    {GL_SAMPLER_CUBE_SHADOW, "samplerCubeShadow", BASE_SAMPLER, 1, SHAPE_CUBE, true},
    NUMERIC(GL_NONE, "?", BASE_OTHER, 1),
};

const GlslType *glsl_type(GLenum code) {
    const GlslType *type = TYPES;
    while (type->code != code && type->base != BASE_OTHER) type++;
    return type;
}

static PFNGLUNIFORMMATRIX4FVPROC matrix_setter(GLenum code) {
    switch (code) {
    case GL_FLOAT_MAT2: return glUniformMatrix2fv;
    case GL_FLOAT_MAT3: return glUniformMatrix3fv;
    case GL_FLOAT_MAT4: return glUniformMatrix4fv;
    case GL_FLOAT_MAT2x3: return glUniformMatrix2x3fv;
    case GL_FLOAT_MAT2x4: return glUniformMatrix2x4fv;
    case GL_FLOAT_MAT3x2: return glUniformMatrix3x2fv;
    case GL_FLOAT_MAT3x4: return glUniformMatrix3x4fv;
    case GL_FLOAT_MAT4x2: return glUniformMatrix4x2fv;
    case GL_FLOAT_MAT4x3: return glUniformMatrix4x3fv;
    default: return NULL;
    }
}

void glsl_type_upload(const GlslType *type, GLint location, int count, const Word *words) {
    const PFNGLUNIFORM1FVPROC reals[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1IVPROC integers[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC naturals[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                             glUniform4uiv};
    PFNGLUNIFORMMATRIX4FVPROC matrix = matrix_setter(type->code);
    if (matrix)
        matrix(location, count, GL_FALSE, &words->real);
    else if (type->base == BASE_FLOAT)
        reals[type->components - 1](location, count, &words->real);
    else if (type->base == BASE_UINT)
        naturals[type->components - 1](location, count, &words->natural);
    else
        integers[type->components - 1](location, count, &words->integer);
}
