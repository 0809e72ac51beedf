#include "media/model/model_format.h"

#include "base/endian.h"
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

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || !c; }

static bool is_statement(const char *line, const char *name) {
    return line[0] == name[0] && starts_with(line, name) && is_blank(line[strlen(name)]);
}

typedef struct {
    size_t count;
    bool numeric;
} LineValues;

// Copies a statement's first `most` values as assimp wants them, and moves `line` past it. assimp
// would read a comment as numbers, and skip a number that starts with its point.
static LineValues copy_statement(const char **line, size_t most, Buffer *tidy) {
    LineValues values = {0, true};
    const char *at = *line;
    for (bool named = false;; named = true) {
        size_t size = 0;
        for (; !is_blank(at[size]) && at[size] != '#' && at[size] != '\\'; size++) {
            char c = at[size];
            values.numeric &= !named || (c >= '-' && c <= '9') || c == '+' || c == 'e' || c == 'E';
        }
        values.count += named;
        if (named && values.count <= most) {
            size_t sign = *at == '-' || *at == '+';
            buffer_add(tidy, " -", 1 + (*at == '-'));
            if (at[sign] == '.') buffer_add(tidy, "0", 1);
            at += sign, size -= sign;
        }
        if (values.count <= most) buffer_add(tidy, at, size);
        at += size;
        while (*at == ' ' || *at == '\t' || *at == '\\') at += 1 + (at[0] == '\\' && at[1] == '\n');
        if (!*at || *at == '\n' || *at == '#') break;
    }
    buffer_add(tidy, "\n", 1);
    *line = next_line(at);
    return values;
}

// Returns what is wrong with the statement, or NULL.
static const char *copy_line(const char **line, Buffer *tidy) {
    enum { WITH_COLOR = 6 };
    const char *start = *line;
    if (is_statement(start, "v")) {
        LineValues values = copy_statement(line, WITH_COLOR, tidy);
        bool good = values.numeric && values.count >= 3 && values.count != 5;
        return good ? NULL : "a vertex needs three numbers, such as 'v 1.5 0 -2'";
    }
    if (is_statement(start, "f")) {
        LineValues values = copy_statement(line, SIZE_MAX, tidy);
        return values.numeric && values.count >= 3 ? NULL
                                                   : "a face needs three or more vertex numbers";
    }
    if (is_statement(start, "vt") || is_statement(start, "vn")) {
        if (copy_statement(line, 3, tidy).count == 1 && start[1] == 't' && !tidy->failed) {
            buffer_truncate(tidy, tidy->size - 1);
            buffer_add_text(tidy, " 0\n"); // the format's default for v
        }
        return NULL;
    }
    *line = next_line(start);
    buffer_add(tidy, start, (size_t)(*line - start));
    return NULL;
}

// assimp compares each object's name with all the earlier ones. A group makes a part just as well.
static void regroup_objects(char *text) {
    enum { MOST_OBJECTS = 1000 };
    size_t count = 0;
    for (char *line = text; *line; line += next_line(line) - line)
        if (is_statement(line, "o") && ++count > MOST_OBJECTS) *line = 'g';
}

static bool prepare_obj(Buffer *file, size_t *blamed, Error *err) {
    if (starts_with(file->data, "\xFF\xFE") || starts_with(file->data, "\xFE\xFF"))
        return error_set(err, "it is saved as UTF-16; save it as UTF-8");
    model_format_tidy(file);
    regroup_objects(file->data);
    Buffer tidy = {0};
    bool draws = false;
    const char *fault = NULL, *line = file->data, *start = line;
    while (*line && !fault) {
        draws |= is_statement(line, "f") || is_statement(line, "l") || is_statement(line, "p");
        start = line;
        fault = copy_line(&line, &tidy);
    }
    for (line = file->data; fault && line <= start; line = next_line(line)) ++*blamed;
    buffer_free(file);
    *file = tidy;
    if (fault || tidy.failed) return error_set(err, "%s", fault ? fault : "out of memory");
    return draws || error_set(err, "it has no faces; it may be cut short, or not an OBJ file");
}

// STL

static bool prepare_stl(Buffer *file, Error *err) {
    enum { HEADER_SIZE = 84, FACET_SIZE = 50 };
    uint64_t facets =
        file->size < HEADER_SIZE ? 0 : endian_read_little(file->data + HEADER_SIZE - 4, 4);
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
    if (!data->text)
        *whole = (data->big_endian ? endian_read_big : endian_read_little)(data->at, size);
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

bool model_format_has_face_colors(const Buffer *ply) {
    bool in_faces = false;
    for (const char *line = ply->data; *line && !starts_with(line, "end_header");
         line = next_line(line)) {
        if (starts_with(line, "element")) in_faces = starts_with(next_word(line), "face");
        if (in_faces && starts_with(line, "property") &&
            starts_with(next_word(next_word(line)), "red"))
            return true;
    }
    return false;
}

bool model_format_prepare(ModelFormat format, Buffer *file, size_t *line, Error *err) {
    if (!file->size) return error_set(err, "the file is empty");
    if (starts_with(file->data, "version https://git-lfs"))
        return error_set(err, "it is a Git LFS pointer; run 'git lfs pull'");
    switch (format) {
    case MODEL_GLTF:
    case MODEL_GLB: return true;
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
