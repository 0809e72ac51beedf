#include "media/model/model_format.h"

#include "base/memory.h"
#include "base/path.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static const char *const EXTENSIONS[] = {".gltf", ".glb", ".obj", ".ply", ".stl", ".fbx"};
static const char BOM[] = "\xEF\xBB\xBF", CUT_SHORT[] = "the file is cut short";

bool model_format_of(const char *path, ModelFormat *format, Error *err) {
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        *format = (ModelFormat)i;
        if (path_has_extension(path, EXTENSIONS[i])) return true;
    }
    return error_set(err, "a model must be a .gltf, .glb, .obj, .ply, .stl or .fbx file");
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\n");
    return *text ? text + 1 : text;
}

// The first word of a text file.
static const char *opening(const Buffer *file) {
    const char *text = file->data + (starts_with(file->data, BOM) ? strlen(BOM) : 0);
    return text + strspn(text, " \t\r\n");
}

void model_format_tidy(Buffer *text) {
    size_t size = 0;
    for (size_t i = starts_with(buffer_text(text), BOM) ? strlen(BOM) : 0; i < text->size; i++) {
        char c = text->data[i];
        if (!c) continue; // ZBrush leaves some
        if (c == '\r' && text->data[i + 1] == '\n') continue;
        if ((c == ' ' || c == '\t') && (!size || text->data[size - 1] == '\n')) continue;
        if (c == '\r') c = '\n';
        while (c == '\n' && size && strchr(" \t", text->data[size - 1])) size--;
        text->data[size++] = c;
    }
    buffer_truncate(text, size);
    buffer_add_text(text, "\n");
}

// OBJ

static bool is_statement(const char *line, char letter) {
    return line[0] == letter && strchr(" \t\n", line[1]);
}

// Counts what follows a statement's name. Blanks its comment, which assimp would read as numbers.
static size_t count_values(char *line, bool *numeric) {
    size_t count = 0;
    bool comment = false;
    *numeric = true;
    for (char *at = line + 1; *at != '\n' || at[-1] == '\\'; at++) {
        if (!*at) break;
        comment = *at != '\n' && (comment || *at == '#');
        if (comment) *at = ' ';
        if (strchr(" \t\\\n", *at)) continue;
        count += strchr(" \t\n", at[-1]) != NULL;
        if (!strchr("0123456789+-.eE/", *at)) *numeric = false;
    }
    return count;
}

static bool prepare_obj(Buffer *file, size_t *blamed, Error *err) {
    if (starts_with(file->data, "\xFF\xFE") || starts_with(file->data, "\xFE\xFF"))
        return error_set(err, "it is saved as UTF-16; save it as UTF-8");
    model_format_tidy(file);
    bool draws = false;
    size_t number = 1;
    for (char *line = file->data; *line; line += next_line(line) - line, number++) {
        bool vertex = is_statement(line, 'v'), face = is_statement(line, 'f'), numeric;
        draws |= face || is_statement(line, 'l') || is_statement(line, 'p');
        if (starts_with(line, "vt") || starts_with(line, "vn")) count_values(line + 1, &numeric);
        if ((!vertex && !face) || (count_values(line, &numeric) >= 3 && numeric)) continue;
        *blamed = number;
        return error_set(err, vertex ? "a vertex needs three numbers, such as 'v 1.5 0 -2'"
                                     : "a face needs three or more vertex numbers");
    }
    return draws || error_set(err, "it has no faces; it may be cut short, or not an OBJ file");
}

// STL

static bool prepare_stl(Buffer *file, Error *err) {
    enum { HEADER_SIZE = 84, FACET_SIZE = 50 };
    uint64_t facets = 0;
    for (int i = 1; i <= 4 && file->size >= HEADER_SIZE; i++)
        facets = facets << 8 | (uint8_t)file->data[HEADER_SIZE - i];
    // Binary files may start with "solid" too, but text would spell an absurd number of facets.
    uint64_t size = HEADER_SIZE + facets * FACET_SIZE;
    if (facets && size <= file->size) {
        buffer_truncate(file, size);
        return true;
    }
    if (!starts_with(opening(file), "solid")) return error_set(err, "%s, or not STL", CUT_SHORT);
    model_format_tidy(file);
    const char *end = NULL;
    for (const char *line = file->data; *line; line = next_line(line))
        if (starts_with(line, "endsolid") || starts_with(line, "facet")) end = line;
    return (end && end[0] == 'e') || error_set(err, CUT_SHORT);
}

// PLY

typedef struct {
    const char *at, *end;
    bool text, big_endian;
} PlyData;

static size_t ply_type_size(const char *type) {
    static const struct {
        const char *name;
        size_t size;
    } TYPES[] = {{"char", 1},   {"int8", 1},    {"short", 2}, {"int16", 2},
                 {"double", 8}, {"float64", 8}, {"", 4}};
    size_t i = 0;
    while (!starts_with(type + (type[0] == 'u'), TYPES[i].name)) i++;
    return TYPES[i].size;
}

static const char *next_word(const char *text) {
    text += strcspn(text, " \t\n");
    return text + strspn(text, " \t");
}

// Passes over one value. `whole` is what it means as a count.
static bool ply_take(PlyData *data, size_t size, uint64_t *whole) {
    *whole = 0;
    if (data->text) {
        data->at += strspn(data->at, " \t\n");
        *whole = strtoull(data->at, NULL, 10);
        size = strcspn(data->at, " \t\n");
    }
    if (!size || size > (size_t)(data->end - data->at)) return false;
    for (size_t i = 0; !data->text && i < size; i++)
        *whole = *whole << 8 | (uint8_t)data->at[data->big_endian ? i : size - 1 - i];
    data->at += size;
    return true;
}

// Passes over all the entries of the element that the header's `line` declares.
static bool ply_take_element(PlyData *data, const char *line) {
    struct {
        size_t count_size, size; // the first is 0 unless it is a list
    } properties[256];
    size_t count = 0;
    uint64_t entries = strtoull(next_word(next_word(line)), NULL, 10);
    for (line = next_line(line); !starts_with(line, "element") && !starts_with(line, "end_header");
         line = next_line(line)) {
        if (!starts_with(line, "property") || count == COUNT_OF(properties)) continue;
        const char *type = next_word(line);
        bool list = starts_with(type, "list");
        properties[count].count_size = list ? ply_type_size(next_word(type)) : 0;
        properties[count++].size = ply_type_size(list ? next_word(next_word(type)) : type);
    }
    for (uint64_t entry = 0; count && entry < entries; entry++) {
        for (size_t i = 0; i < count; i++) {
            uint64_t values = 1, unused;
            if (properties[i].count_size && !ply_take(data, properties[i].count_size, &values))
                return false;
            for (; values; values--)
                if (!ply_take(data, properties[i].size, &unused)) return false;
        }
    }
    return true;
}

static bool prepare_ply(Buffer *file, Error *err) {
    if (!starts_with(opening(file), "ply")) return error_set(err, "it is not a PLY file");
    bool text = strstr(file->data, "format ascii") != NULL;
    if (text) model_format_tidy(file);
    const char *header_end = strstr(file->data, "\nend_header");
    if (!header_end) return error_set(err, CUT_SHORT);
    PlyData data = {next_line(header_end + 1), file->data + file->size, text,
                    strstr(file->data, "format binary_big") != NULL};
    for (const char *line = file->data; line < header_end; line = next_line(line))
        if (starts_with(line, "element") && !ply_take_element(&data, line))
            return error_set(err, CUT_SHORT);
    return true;
}

static bool prepare_glb(const Buffer *file, Error *err) {
    if (!starts_with(file->data, "glTF")) return error_set(err, "it is not a GLB file");
    size_t size = file->size < 12 ? SIZE_MAX : 0;
    for (int i = 11; i >= 8 && file->size >= 12; i--) size = size << 8 | (uint8_t)file->data[i];
    return size <= file->size || error_set(err, CUT_SHORT);
}

bool model_format_prepare(ModelFormat format, Buffer *file, size_t *line, Error *err) {
    if (!file->size) return error_set(err, "the file is empty");
    if (starts_with(file->data, "version https://git-lfs"))
        return error_set(err, "it is a Git LFS pointer; run 'git lfs pull'");
    switch (format) {
    case MODEL_GLTF:
        model_format_tidy(file);
        return *opening(file) == '{' || error_set(err, "it is not a glTF file");
    case MODEL_GLB: return prepare_glb(file, err);
    case MODEL_OBJ: return prepare_obj(file, line, err);
    case MODEL_PLY: return prepare_ply(file, err);
    case MODEL_STL: return prepare_stl(file, err);
    case MODEL_FBX:
        if (starts_with(file->data, "Kaydara")) return true;
        if (!strstr(file->data, "FBX")) return error_set(err, "it is not an FBX file");
        model_format_tidy(file);
    }
    return true;
}
