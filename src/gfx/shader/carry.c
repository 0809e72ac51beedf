#include "gfx/shader/carry.h"

#include <string.h>

static bool can_carry(const Slot *slot) {
    const GlslType *type = slot->type;
    return type->base == BASE_FLOAT && type->name[0] != 'm' && !slot->array && !*slot->steps &&
           !slot->builtin;
}

static bool add(Carried *carried, Slot *slot) {
    if (!slot || carried->count == MAX_CARRIED) return false;
    int at = carried->count++;
    for (; at > 0 && carried->slots[at - 1] > slot; at--)
        carried->slots[at] = carried->slots[at - 1];
    carried->slots[at] = slot;
    return true;
}

static bool carries(const Carried *carried, const char *name) {
    for (int i = 0; i < carried->count; i++)
        if (strcmp(carried->slots[i]->name, name) == 0) return true;
    return false;
}

bool carry_collect(Carried *carried, Program *plain, const Program *bound, const Values *values) {
    for (int i = bound->sampler_slot_count; i < bound->slot_count; i++) {
        const Slot *slot = &bound->slots[i];
        if (slot_is_current(slot, values)) continue;
        if (!can_carry(slot)) return false;
        if (!carries(carried, slot->name) && !add(carried, program_find_slot(plain, slot->key)))
            return false;
    }
    return true;
}

static bool has_uniform(const Program *program, const Slot *wanted) {
    for (const Slot *slot = program->slots; slot < program->slots + program->slot_count; slot++)
        if (strcmp(slot->name, wanted->name) == 0)
            return slot->type == wanted->type && slot->count == wanted->count;
    return false;
}

static bool has_input(const Program *program, const VertexInput *wanted) {
    for (int i = 0; i < program->inputs.count; i++)
        if (strcmp(program->inputs.items[i].name, wanted->name) == 0) return true;
    return false;
}

// A renamed field of a struct, or a use that a macro hid, shows as a difference here.
static bool differs_only_by(const Carried *carried, const Program *plain, const Program *carrier) {
    if (carrier->slot_count != plain->slot_count - carried->count) return false;
    for (const Slot *slot = plain->slots; slot < plain->slots + plain->slot_count; slot++)
        if (!carries(carried, slot->name) && !has_uniform(carrier, slot)) return false;
    for (int i = 0; i < plain->inputs.count; i++)
        if (!has_input(carrier, &plain->inputs.items[i])) return false;
    return true;
}

Program *carry_acquire_program(const Carried *carried, const Program *plain, ProgramDesc desc) {
    InstanceInput inputs[MAX_CARRIED];
    for (int i = 0; i < carried->count; i++)
        inputs[i] = (InstanceInput){carried->slots[i]->name, carried->slots[i]->type->name};
    Source vertex = *desc.vertex, fragment = *desc.fragment;
    vertex.text = fragment.text = (Buffer){0};
    Program *program = NULL;
    Error ignored; // the draws then stay apart
    if (instance_inputs_rewrite(desc.vertex, true, inputs, carried->count, &vertex.text) &&
        instance_inputs_rewrite(desc.fragment, false, inputs, carried->count, &fragment.text)) {
        ProgramDesc rewritten = {&vertex, &fragment, desc.clipped, .carried = carried->count};
        program = program_acquire(&rewritten, &ignored);
    }
    buffer_free(&vertex.text);
    buffer_free(&fragment.text);
    if (program && differs_only_by(carried, plain, program)) return program;
    program_release(program);
    return NULL;
}
