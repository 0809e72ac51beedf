#include "gfx/carry.h"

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

static int find_name(const Carried *carried, const char *word, size_t length) {
    for (int i = 0; i < carried->count; i++) {
        const char *name = carried->slots[i]->name;
        if (strncmp(name, word, length) == 0 && !name[length]) return i;
    }
    return -1;
}

bool carry_collect(Carried *carried, Program *plain, const Program *bound, const Values *values) {
    for (int i = bound->sampler_slot_count; i < bound->slot_count; i++) {
        const Slot *slot = &bound->slots[i];
        if (slot_is_current(slot, values)) continue;
        if (!can_carry(slot)) return false;
        if (find_name(carried, slot->name, strlen(slot->name)) < 0 &&
            !add(carried, program_find_slot(plain, slot->key)))
            return false;
    }
    return true;
}

static bool is_word(const char *at, size_t length, const char *word) {
    return length == strlen(word) && memcmp(at, word, length) == 0;
}

static void add_declarations(const Carried *carried, bool vertex, Buffer *text) {
    for (int i = 0; i < carried->count; i++) {
        const char *type = carried->slots[i]->type->name;
        if (vertex) buffer_format(text, "in %s " CARRIED_INPUT "%d; ", type, i);
        buffer_format(text, "flat %s %s fx_internal_flat%d;\n", vertex ? "out" : "in", type, i);
    }
}

// The uniforms keep their declarations, which may share a statement with others, but lose their
// uses. A local of the same name is renamed too, and so still hides what it hid.
static void add_renamed(const Carried *carried, const char *code, bool vertex, Buffer *text) {
    const char *copied = code;
    size_t length = 0;
    for (const char *at = source_next_word(code, &length); at;
         at = source_next_word(at + length, &length)) {
        int index = find_name(carried, at, length);
        if (is_word(at, length, "uniform")) {
            length = strcspn(at, ";({"); // a macro may have left the word before a function
        } else if (index >= 0 || (vertex && is_word(at, length, "main"))) {
            buffer_add(text, copied, (size_t)(at - copied));
            if (index < 0)
                buffer_add_text(text, "fx_internal_carrier");
            else
                buffer_format(text, "%s%d", vertex ? CARRIED_INPUT : "fx_internal_flat", index);
            copied = at + length;
        }
    }
    buffer_add_text(text, copied);
}

void carry_rewrite(const Carried *carried, const Source *stage, bool vertex, Buffer *text) {
    buffer_add(text, stage->text.data, stage->version_size);
    add_declarations(carried, vertex, text);
    add_renamed(carried, stage->text.data + stage->version_size, vertex, text);
    if (!vertex) return;
    buffer_add_text(text, "void main() {\n    fx_internal_carrier();\n");
    for (int i = 0; i < carried->count; i++)
        buffer_format(text, "    fx_internal_flat%d = " CARRIED_INPUT "%d;\n", i, i);
    buffer_add_text(text, "}\n");
}

bool carry_succeeded(const Carried *carried, Program *rewritten) {
    for (int i = 0; i < carried->count; i++)
        if (program_find_slot(rewritten, carried->slots[i]->key)) return false;
    return true;
}
