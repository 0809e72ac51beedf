#include "media/model/assimp/mtl.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    int kind;
    bool may_be_heights; // Blender and others write normal maps as bump maps
} STATEMENTS[] = {
    {"map_Kd", MAP_COLOR, false},
    {"map_Ke", MAP_EMISSIVE, false},
    {"map_emissive", MAP_EMISSIVE, false},
    {"norm", MAP_NORMAL, false},
    {"map_Kn", MAP_NORMAL, false},
    {"map_Bump", MAP_NORMAL, true},
    {"bump", MAP_NORMAL, true},
    {"map_d", MTL_OPACITY, false},
    {"map_Ks", MTL_UNUSED, false},
    {"map_Ns", MTL_UNUSED, false},
    {"map_Pr", MTL_UNUSED, false},
    {"map_Pm", MTL_UNUSED, false},
    {"map_Ps", MTL_UNUSED, false},
    {"map_refl", MTL_UNUSED, false},
    {"refl", MTL_UNUSED, false},
    {"map_disp", MTL_UNUSED, false},
    {"disp", MTL_UNUSED, false},
    {"decal", MTL_UNUSED, false},
};

// The options that change nothing here, and take one word.
static const char *const PASSED_OVER[] = {"-blendu",  "-blendv", "-boost", "-cc",
                                          "-imfchan", "-texres", "-type"};

static const char *next_word(const char *text) {
    text += strcspn(text, " \t");
    return text + strspn(text, " \t");
}

// Moves past the word if it is `word`, in any case, and is not the last.
static bool take_word(const char **text, const char *word) {
    const char *next = next_word(*text);
    if (!*next || strcspn(*text, " \t") != strlen(word) || !text_starts_any_case(*text, word))
        return false;
    *text = next;
    return true;
}

// The last word belongs to the file's name, even if it looks like a number.
static void take_numbers(const char **text, float *values, int most) {
    for (int i = 0; i < most && *next_word(*text); i++) {
        char *end;
        float value = strtof(*text, &end);
        if (end == *text || (*end != ' ' && *end != '\t')) return;
        values[i] = value;
        *text = next_word(*text);
    }
}

static bool pass_over_option(const char **text) {
    for (size_t i = 0; i < COUNT_OF(PASSED_OVER); i++) {
        if (!take_word(text, PASSED_OVER[i])) continue;
        *text = next_word(*text);
        return true;
    }
    return false;
}

// Returns what follows the options: the file's name, which may hold spaces.
static const char *read_options(const char *text, MtlMap *out) {
    float scale[3] = {1, 1, 1}, offset[3] = {0}, unused[3];
    for (;;) {
        if (take_word(&text, "-s")) {
            take_numbers(&text, scale, 3);
        } else if (take_word(&text, "-o")) {
            take_numbers(&text, offset, 3);
        } else if (take_word(&text, "-bm")) {
            take_numbers(&text, &out->strength, 1);
        } else if (take_word(&text, "-t") || take_word(&text, "-mm")) {
            take_numbers(&text, unused, 3);
        } else if (take_word(&text, "-clamp")) {
            out->map.wraps[0] = out->map.wraps[1] =
                text_starts_any_case(text, "on") ? MAP_CLAMP : MAP_REPEAT;
            text = next_word(text);
        } else if (!pass_over_option(&text)) {
            break;
        }
    }
    out->map.uv = (UvMapping){0, {{scale[0], 0, offset[0]}, {0, scale[1], offset[1]}}};
    return text;
}

// Without quotation marks, or a comment after it.
static char *copy_file_name(const char *text) {
    size_t size = 0;
    while (text[size] && strncmp(text + size, " # ", 3) != 0) size++;
    while (size > 1 && text[size - 1] == ' ') size--;
    bool quoted = size > 2 && text[0] == '"' && text[size - 1] == '"';
    char *copy = memory_copy_text(text + quoted);
    copy[quoted ? size - 2 : size] = '\0';
    return copy;
}

static bool take_map(const char *line, const char *material, MtlMaps *maps) {
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        if (!take_word(&line, STATEMENTS[i].name)) continue;
        MtlMap map = {.order = maps->count,
                      .kind = STATEMENTS[i].kind,
                      .strength = 1,
                      .map.may_be_heights = STATEMENTS[i].may_be_heights};
        line = read_options(line, &map);
        if (!*line) return true;
        map.file = copy_file_name(line);
        map.material = memory_copy_text(material);
        maps->items = memory_grow(maps->items, maps->count, &maps->capacity, sizeof map);
        maps->items[maps->count++] = map;
        return true;
    }
    return false;
}

static int compare_maps(const void *first, const void *second) {
    const MtlMap *a = first, *b = second;
    int order = strcmp(a->material, b->material);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

void mtl_take_maps(Buffer *text, MtlMaps *maps) {
    char *material = memory_copy_text("");
    for (char *line = text->data, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        const char *rest = line;
        if (take_word(&rest, "newmtl")) {
            free(material);
            material = memory_copy_text(rest);
        } else if (take_map(line, material, maps)) {
            *line = '#';
        }
        *end = '\n';
    }
    free(material);
    buffer_add_text(text, "# assimp refuses a file that is nearly empty.\n");
    if (maps->count) qsort(maps->items, maps->count, sizeof *maps->items, compare_maps);
}

void mtl_free_maps(MtlMaps *maps) {
    for (size_t i = 0; i < maps->count; i++) {
        free(maps->items[i].material);
        free(maps->items[i].file);
    }
    free(maps->items);
    *maps = (MtlMaps){0};
}

const MtlMap *mtl_find_maps(const MtlMaps *maps, const char *material, size_t *count) {
    size_t first = 0;
    for (size_t end = maps->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (strcmp(maps->items[middle].material, material) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    *count = 0;
    while (first + *count < maps->count && !strcmp(maps->items[first + *count].material, material))
        ++*count;
    return *count ? maps->items + first : NULL;
}
