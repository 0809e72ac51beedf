// Linked programs. Those of equal source are shared, so a reload compiles only what changed.
#pragma once

#include "gfx/slot.h"
#include "gfx/source.h"

typedef enum {
    INPUT_POSITION,
    INPUT_NORMAL,
    INPUT_UV,
    INPUT_COLOR,
    INPUT_MODEL,
    INPUT_CUSTOM
} InputSource;
extern const char *const INPUT_NAMES[];

typedef struct {
    char name[64];
    InputSource source;
    GLuint location;
} VertexInput;

typedef struct {
    uint64_t id; // equal for equal inputs
    VertexInput items[16];
    int count;
    GLint model_location; // -1 if a_model is not read
} Inputs;

typedef struct Program {
    int references;
    uint64_t id, last_used;
    GLuint name;
    Inputs inputs;
    Slot *slots; // the samplers come first
    int slot_count, sampler_slot_count, unit_count;
    uint64_t *words; // the sorted hashes of the identifiers in its source
    size_t word_count;
    bool reads_instance_id, reads_primitive_id, sets_point_size;
    bool always_writes; // its fragment stage has an output, and never discards
    struct Program *next;
} Program;

typedef struct {
    const Source *vertex, *fragment;
    bool clipped;         // by the pass's plane
    const char *captured; // an output for transform feedback, or NULL
} ProgramDesc;

// Errors start with "file:line:".
Program *program_acquire(const ProgramDesc *desc, Error *err);
void program_release(Program *program); // takes NULL
void program_close(void);

bool program_mentions(const Program *program, uint64_t key);
