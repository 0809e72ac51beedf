#include "gfx/inspect/logged_uniforms.h"

#include "gfx/inspect/redraw.h"

static Slot *find_slot(const DrawLog *log, int draw, int index) {
    Error ignored; // it has drawn
    Program *program = shader_program(log->draws[draw].shader, log->draws[draw].use, &ignored);
    return program && index < program->slot_count ? &program->slots[index] : NULL;
}

bool logged_uniform(const DrawLog *log, int draw, int index, LoggedUniform *uniform) {
    const Slot *slot = find_slot(log, draw, index);
    if (!slot) return false;
    BaseType base = slot->type->base;
    *uniform = (LoggedUniform){slot->name,
                               slot->type->name,
                               slot->array,
                               .whole = base != BASE_FLOAT,
                               .boolean = base == BASE_BOOL,
                               .count = slot->count,
                               .components = base == BASE_SAMPLER ? 0 : slot->type->components};
    return true;
}

bool logged_uniform_numbers(const DrawLog *log, int draw, int index, double *numbers, Error *err) {
    Slot *slot = find_slot(log, draw, index);
    UniformList list = {1, {log->draws[draw].uniforms}};
    Builtins builtins;
    Values values = redraw_values(log, draw, &list, &builtins);
    const Word *words = slot_peek(slot, &values, err);
    BaseType base = slot->type->base;
    for (int i = 0; words && i < slot->count * slot->type->components; i++) {
        double whole = base == BASE_UINT ? (double)words[i].natural : (double)words[i].integer;
        numbers[i] = base == BASE_FLOAT ? words[i].real : whole;
    }
    return words != NULL;
}

Texture *logged_uniform_texture(const DrawLog *log, int draw, int index, int element, Error *err) {
    const Slot *slot = find_slot(log, draw, index);
    UniformList list = {1, {log->draws[draw].uniforms}};
    Builtins builtins;
    Values values = redraw_values(log, draw, &list, &builtins);
    Unit units[MAX_UNITS] = {0};
    return slot_choose_textures(slot, &values, units, err) ? units[slot->unit + element].texture
                                                           : NULL;
}
