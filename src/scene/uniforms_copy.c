#include "scene/uniforms_copy.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// A set only grows, so a name keeps its index.
struct UniformsCopy {
    size_t count;
    Value values[];
};

// `to` is empty, and must be freed after a failure too.
static bool copy_value(Value *to, const Value *from) {
    Error err;
    if (!value_create(to, from->kind, from->count, &err)) return false;
    if (from->name) to->name = memory_copy_text(from->name);
    if (value_is_numeric(from))
        memcpy(value_numbers(to), value_numbers(from), (size_t)from->count * sizeof(double));
    if (value_has_texture(from)) {
        to->texture = texture_retain(from->texture);
        to->sampling = from->sampling;
    }
    for (int i = 0; value_has_items(from) && i < from->count; i++)
        if (!copy_value(&to->items[i], &from->items[i])) return false;
    return true;
}

static void survey(const Value *value, TextureVisitor *visit, void *data, size_t *bytes) {
    *bytes += sizeof *value + (value_is_numeric(value) ? (size_t)value->count * sizeof(double) : 0);
    if (value_has_texture(value)) visit(data, value->texture);
    for (int i = 0; value_has_items(value) && i < value->count; i++)
        survey(&value->items[i], visit, data, bytes);
}

UniformsCopy *uniforms_copy_create(const Uniforms *uniforms, TextureVisitor *visit, void *data,
                                   size_t *bytes) {
    for (size_t i = 0; i < uniforms->count; i++)
        survey(&uniforms->items[i].value, visit, data, bytes);
    UniformsCopy *copy = memory_zeroed(1, sizeof *copy + uniforms->count * sizeof(Value));
    copy->count = uniforms->count;
    for (size_t i = 0; i < uniforms->count; i++) {
        if (copy_value(&copy->values[i], &uniforms->items[i].value)) continue;
        uniforms_copy_destroy(copy);
        return NULL;
    }
    return copy;
}

bool uniforms_copy_put_back(const UniformsCopy *copy, Uniforms *uniforms) {
    for (size_t i = 0; i < uniforms->count; i++) {
        Value value = {0};
        if (i < copy->count && !copy_value(&value, &copy->values[i])) {
            value_free(&value);
            return false;
        }
        uniforms_assign(uniforms, &uniforms->items[i], &value);
    }
    return true;
}

void uniforms_copy_destroy(UniformsCopy *copy) {
    for (size_t i = 0; copy && i < copy->count; i++) value_free(&copy->values[i]);
    free(copy);
}
