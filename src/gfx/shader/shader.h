// A shader as a scene sees it: two stages, and how their output meets the target.
#pragma once

#include "gfx/shader/uniforms.h"
#include "glsl/source.h"

typedef enum {
    BLEND_NONE,
    BLEND_ALPHA,
    BLEND_PREMULTIPLIED,
    BLEND_ADD,
    BLEND_MULTIPLY,
    BLEND_MIN,
    BLEND_MAX,
    BLEND_COVERAGE,
    // These are not for scenes.
    BLEND_REPLACE,         // as BLEND_NONE, but through the blender
    BLEND_BY_OWN_ALPHA,    // replaces, with the colour multiplied by its alpha
    BLEND_BY_TARGET_ALPHA, // only multiplies the target's colour by the target's alpha
} Blend;
typedef enum { DEPTH_WRITE, DEPTH_TEST, DEPTH_OFF } Depth;
typedef enum { CULL_NONE, CULL_BACK, CULL_FRONT } Cull;

typedef struct {
    Blend blend;
    Depth depth;
    Cull cull;
} Raster;

typedef struct {
    Stage vertex, fragment; // one with neither path nor text is the default
    const char *defines;    // whole lines; may be NULL
    Raster raster;
} ShaderDesc;

typedef struct Shader Shader;

// Errors start with "file:line:". `files` must outlive the shader.
Shader *shader_create(const ShaderDesc *desc, DiskView *files, Error *err);
Shader *shader_retain(Shader *shader);
void shader_release(Shader *shader);              // takes NULL
const char *shader_warning(const Shader *shader); // "file:line: ...", or NULL
uint64_t shader_content_id(const Shader *shader);
size_t shader_bytes(const Shader *shader); // roughly, with the driver's share
bool shader_vertex_mentions(const Shader *shader, const char *name);

// The shader to draw with: a copy with `fx_has_NAME` defined, for each such word in its source
// whose uniform either list has. `shader` owns it. NULL if it does not compile.
Shader *shader_specialise(Shader *shader, const UniformList *own, const UniformList *shared,
                          Error *err);

// For this folder. All but the plain program are linked when first asked for.
typedef enum { USE_PLAIN, USE_CLIPPED, USE_FILL, USE_COUNT } Use;
struct Program *shader_program(Shader *shader, Use use, Error *err);
// One that takes those uniforms from its instances, or NULL if the shader does not allow it.
struct Carried;
struct Program *shader_carrying_program(Shader *shader, Use use, const struct Carried *carried);
struct Program *shader_acquire_capture(Shader *shader, const char *output, Error *err);
Raster shader_raster(const Shader *shader);
const Source *shader_source(const Shader *shader, bool vertex);
