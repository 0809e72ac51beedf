// Drawing into a target from one point of view.
#pragma once

#include "gfx/blame.h"
#include "gfx/draw/mesh.h"
#include "gfx/draw/profile.h"
#include "gfx/shader/builtins.h"
#include "gfx/shader/shader.h"
#include "gfx/shader/uniforms.h"
#include "gfx/texture/target.h"

// The caller fills in all but the last group, and then calls pass_open.
typedef struct {
    Target target;
    UniformList uniforms;
    Builtins builtins; // less those that follow from the view and the projection
    bool clipped;
    double clip_plane[4]; // in the world
    char name[48];        // may be empty
    PassPlace place;
    bool premultiplies; // unblended draws; see gfx/output/matte.h
    // Fills in the file and line that are drawing. It may be NULL, and `caller` may change.
    void (*locate)(void *caller, Blame *blame);
    void *caller;

    uint64_t stamp, fill_stamp;
    bool mirrored;
} Pass;

typedef struct {
    Mesh *mesh;
    Shader *shader;
    UniformList uniforms;
    float model[16];
} Draw;

// The pass holds on to its textures and uniforms until it is closed. The target must be checked.
void pass_open(Pass *pass);
void pass_close(Pass *pass);

bool pass_clear(Pass *pass, const float color[4], Error *err);
bool pass_draw(Pass *pass, const Draw *draw, Error *err);
bool pass_draw_instances(Pass *pass, const Draw *draw, int count, Error *err);
bool pass_fill(Pass *pass, Shader *shader, const UniformList *uniforms, Error *err);

// For this folder: is told of each draw before it is made, and then of whether it was.
typedef struct {
    void (*before)(const Pass *pass, const Draw *draw, Use use, int instances);
    void (*after)(const Pass *pass, bool drawn);
} PassObserver;
void pass_observe(const PassObserver *next);           // NULL for none
bool pass_mirrors(const Pass *pass, const Draw *draw); // so that front faces wind clockwise

// For this folder. The first sets everything up for a draw call of the caller's own, with a program
// of the draw's shader that outlasts the pass.
bool pass_bind_draw(Pass *pass, const Draw *draw, struct Program *program, Error *err);
void pass_shut_down(void);
