// Values by GLSL name. They meet a type only when a program reads them.
#pragma once

#include "gfx/texture/texture.h"

typedef enum {
    VALUE_NONE,
    VALUE_BOOLEAN,
    VALUE_NUMBER,
    VALUE_VECTOR,
    VALUE_QUAT,
    VALUE_MATRIX,
    VALUE_NUMBERS, // a flat list
    VALUE_TEXTURE,
    VALUE_SAMPLER, // a texture with sampling of its own
    VALUE_LIST,
    VALUE_STRUCT,
} ValueKind;

enum { VALUE_INLINE_NUMBERS = 4 };

typedef struct Value {
    ValueKind kind;
    int count;  // of numbers, or of items
    char *name; // of a struct's field; otherwise NULL
    union {
        double inline_numbers[VALUE_INLINE_NUMBERS];
        double *heap_numbers;
        struct Value *items;
        struct {
            Texture *texture;
            Sampling sampling;
        };
    };
} Value;

// Gives an empty value `count` unset numbers or empty items, as its kind has.
bool value_create(Value *value, ValueKind kind, int count, Error *err);
void value_free(Value *value);
const Value *value_field(const Value *value, const char *name); // NULL if it is missing

static inline bool value_is_numeric(const Value *value) {
    return value->kind >= VALUE_BOOLEAN && value->kind <= VALUE_NUMBERS;
}
static inline bool value_has_texture(const Value *value) {
    return value->kind == VALUE_TEXTURE || value->kind == VALUE_SAMPLER;
}
static inline bool value_has_items(const Value *value) {
    return value->kind == VALUE_LIST || value->kind == VALUE_STRUCT;
}
static inline double *value_numbers(const Value *value) {
    return value->count > VALUE_INLINE_NUMBERS ? value->heap_numbers
                                               : (double *)value->inline_numbers;
}

typedef struct {
    uint64_t key; // hash_text of the name
    char *name;
    Value value;
    uint64_t stamp; // from uniforms_next_stamp, at the last change
    char *origin;   // "file:line", while no shader is known to have the name
    bool drawn;
} Uniform;

typedef struct {
    int references;
    Uniform *items;
    size_t count, capacity;
    uint16_t *lookup; // open addressing; an item's index plus 1
    size_t lookup_size;
    uint64_t stamp; // the latest of its items'
    int doubts;     // items with an origin
    bool watched;   // for whoever reports the doubts
} Uniforms;

Uniforms *uniforms_create(void);
Uniforms *uniforms_retain(Uniforms *uniforms);
void uniforms_release(Uniforms *uniforms); // takes NULL

Uniform *uniforms_find(const Uniforms *uniforms, uint64_t key);
// `origin` may be NULL, and then the name is never doubted.
Uniform *uniforms_add(Uniforms *uniforms, const char *name, const char *origin, Error *err);
// Takes what `value` holds.
void uniforms_assign(Uniforms *uniforms, Uniform *uniform, Value *value);
void uniforms_settle_doubt(Uniforms *uniforms, Uniform *uniform);

// Stamps rise, and no two changes in the process share one.
uint64_t uniforms_next_stamp(void);

enum { MAX_UNIFORM_SETS = 8 };

// The first to have a name counts.
typedef struct {
    int count;
    Uniforms *items[MAX_UNIFORM_SETS];
} UniformList;
