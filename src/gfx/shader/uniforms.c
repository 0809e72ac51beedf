#include "gfx/shader/uniforms.h"

#include "base/hash.h"
#include "base/memory.h"
#include "gfx/driver.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_UNIFORMS = 4096, MAX_NAME = 1024 }; // far past what a driver links

uint64_t uniforms_next_stamp(void) {
    static uint64_t last;
    return ++last;
}

static bool has_items(ValueKind kind) { return kind == VALUE_LIST || kind == VALUE_STRUCT; }

static size_t heap_bytes(ValueKind kind, int count) {
    if (has_items(kind)) return (size_t)count * sizeof(Value);
    return count > VALUE_INLINE_NUMBERS ? (size_t)count * sizeof(double) : 0;
}

bool value_create(Value *value, ValueKind kind, int count, Error *err) {
    size_t bytes = heap_bytes(kind, count);
    if (bytes) {
        if (!gfx_memory_reserve(bytes, err)) return false;
        void *block = calloc(1, bytes);
        if (!block) {
            gfx_memory_return(bytes);
            return error_set(err, "out of memory");
        }
        if (has_items(kind))
            value->items = block;
        else
            value->heap_numbers = block;
    }
    value->kind = kind;
    value->count = count;
    return true;
}

void value_free(Value *value) {
    if (value_has_texture(value)) texture_release(value->texture);
    for (int i = 0; has_items(value->kind) && i < value->count; i++) value_free(&value->items[i]);
    size_t bytes = heap_bytes(value->kind, value->count);
    if (bytes) {
        free(has_items(value->kind) ? (void *)value->items : (void *)value->heap_numbers);
        gfx_memory_return(bytes);
    }
    free(value->name);
    *value = (Value){0};
}

const Value *value_field(const Value *value, const char *name) {
    for (int i = 0; i < value->count; i++)
        if (strcmp(value->items[i].name, name) == 0) return &value->items[i];
    return NULL;
}

Uniforms *uniforms_create(void) {
    Uniforms *uniforms = memory_zeroed(1, sizeof *uniforms);
    uniforms->references = 1;
    uniforms->stamp = uniforms_next_stamp();
    return uniforms;
}

Uniforms *uniforms_retain(Uniforms *uniforms) {
    uniforms->references++;
    return uniforms;
}

static size_t uniform_bytes(const char *name) { return 2 * sizeof(Uniform) + strlen(name); }

void uniforms_release(Uniforms *uniforms) {
    if (!uniforms || --uniforms->references) return;
    for (size_t i = 0; i < uniforms->count; i++) {
        gfx_memory_return(uniform_bytes(uniforms->items[i].name));
        value_free(&uniforms->items[i].value);
        free(uniforms->items[i].name);
        free(uniforms->items[i].origin);
    }
    free(uniforms->items);
    free(uniforms->lookup);
    free(uniforms);
}

static uint16_t *lookup_slot(const Uniforms *uniforms, uint64_t key) {
    for (size_t i = key;; i++) {
        uint16_t *slot = &uniforms->lookup[i & (uniforms->lookup_size - 1)];
        if (!*slot || uniforms->items[*slot - 1].key == key) return slot;
    }
}

Uniform *uniforms_find(const Uniforms *uniforms, uint64_t key) {
    int number = uniforms->count ? *lookup_slot(uniforms, key) : 0;
    return number ? &uniforms->items[number - 1] : NULL;
}

static void grow_lookup(Uniforms *uniforms) {
    free(uniforms->lookup);
    uniforms->lookup_size = uniforms->lookup_size ? 2 * uniforms->lookup_size : 16;
    uniforms->lookup = memory_zeroed(uniforms->lookup_size, sizeof *uniforms->lookup);
    for (size_t i = 0; i < uniforms->count; i++)
        *lookup_slot(uniforms, uniforms->items[i].key) = (uint16_t)(i + 1);
}

Uniform *uniforms_add(Uniforms *uniforms, const char *name, const char *origin, Error *err) {
    if (uniforms->count == MAX_UNIFORMS || strlen(name) > MAX_NAME) {
        error_set(err, "a set holds at most %d names of %d characters", MAX_UNIFORMS, MAX_NAME);
        return NULL;
    }
    if (!gfx_memory_reserve(uniform_bytes(name), err)) return NULL;
    if (2 * uniforms->count >= uniforms->lookup_size) grow_lookup(uniforms);
    uniforms->items =
        memory_grow(uniforms->items, uniforms->count, &uniforms->capacity, sizeof *uniforms->items);
    Uniform *uniform = &uniforms->items[uniforms->count++];
    uniform->key = hash_text(0, name);
    uniform->name = memory_copy_text(name);
    uniform->origin = origin ? memory_copy_text(origin) : NULL;
    uniforms->doubts += origin != NULL;
    *lookup_slot(uniforms, uniform->key) = (uint16_t)uniforms->count;
    return uniform;
}

static bool values_equal(const Value *a, const Value *b) {
    if (a->kind != b->kind || a->count != b->count) return false;
    if (a->kind == VALUE_TEXTURE) return a->texture == b->texture;
    return value_is_numeric(a) &&
           memcmp(value_numbers(a), value_numbers(b), (size_t)a->count * sizeof(double)) == 0;
}

void uniforms_assign(Uniforms *uniforms, Uniform *uniform, Value *value) {
    // An unchanged value keeps its stamp, so that it neither ends a batch nor is sent again.
    if (!values_equal(&uniform->value, value))
        uniform->stamp = uniforms->stamp = uniforms_next_stamp();
    Value old = uniform->value;
    uniform->value = *value;
    *value = (Value){0};
    value_free(&old);
}

void uniforms_settle_doubt(Uniforms *uniforms, Uniform *uniform) {
    free(uniform->origin);
    uniform->origin = NULL;
    uniforms->doubts--;
}
