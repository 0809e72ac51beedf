// For this folder: the state of the next draw, and the run of instances that it has gathered.
//
// All state is set when a batch begins, so later changes to uniforms cannot reach it. Anything that
// could change what it draws, or use OpenGL, must flush it first.
#pragma once

#include "gfx/carry.h"
#include "gfx/mesh.h"
#include "gfx/shader.h"
#include "gfx/target.h"

typedef struct {
    const Target *target;
    Program *program;
    Mesh *mesh;
    Values values;
    Raster raster;
    bool clipped, mirrored;
    bool default_vertex;
    Carried carried; // what the program takes from its instances
} BatchDesc;

bool batch_begin(const BatchDesc *desc, Error *err);
bool batch_is_open(void);
int batch_count(void); // of the instances that wait
int batch_carried_count(void);
// Whether the open batch has bound the textures that these values name.
bool batch_has_textures(const Values *values);
// Gives the instances that follow these values for what they carry. The rest must not differ.
bool batch_carry(const Values *values, Error *err);
void batch_add(const float model[16]);
// In place of batch_add: draws that many instances with one transform, and ends the batch.
void batch_draw_instances(int count, const float model[16]);
// In place of batch_add: draws nothing, but has the driver compile what a draw would need.
void batch_rehearse(const float model[16]);
// In place of batch_add: readies the mesh for a draw call of the caller's own.
void batch_bind_single(const float model[16]);
void batch_flush(void);

Mesh *batch_quad(Error *err); // covers clip space
void batch_prepare_clear(void);
void batch_close(void);
