#include "glsl/inline_source.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { REACH = 6, MAX_SCRIPT_BYTES = 16 << 20 }; // REACH: lines compared on either side

typedef struct {
    char **items;
    size_t count, capacity;
} Lines;

// Cuts `text` in place, and trims each line.
static Lines split(char *text) {
    Lines lines = {0};
    while (text) {
        text += strspn(text, " \t");
        char *end = text + strcspn(text, "\r\n");
        char *next = !*end ? NULL : end + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
        while (end > text && strchr(" \t", end[-1])) end--;
        *end = '\0';
        lines.items = memory_grow(lines.items, lines.count, &lines.capacity, sizeof *lines.items);
        lines.items[lines.count++] = text;
        text = next;
    }
    return lines;
}

// Counts the characters that agree if line `wanted` of the shader is line `at` of the script.
static long agreement(const Lines *shader, long wanted, const Lines *script, long at) {
    long score = 0;
    for (long step = -REACH; step <= REACH; step++) {
        long i = wanted + step, j = at + step;
        if (i < 0 || j < 0 || i >= (long)shader->count || j >= (long)script->count) continue;
        if (strstr(script->items[j], shader->items[i]))
            score += (long)strlen(shader->items[i]) * (step ? 1 : 4 * REACH);
    }
    return score;
}

typedef struct {
    Location location;
    long score;
} Match;

static void search(const Source *source, const char *path, const Lines *shader, int line,
                   Match *best) {
    Buffer text = {0};
    Error ignored;
    if (file_read_text(path, MAX_SCRIPT_BYTES, &text, &ignored)) {
        Lines script = split(text.data);
        for (int at = 1; at <= (int)script.count; at++) {
            long score = agreement(shader, line - 1, &script, at - 1);
            bool nearer =
                strcmp(path, best->location.file.text) == 0 &&
                abs(at - source->origin_line) < abs(best->location.line - source->origin_line);
            if (score > best->score || (score == best->score && nearer))
                *best = (Match){{path_from(path), at}, score};
        }
        free(script.items);
    }
    buffer_free(&text);
}

Location inline_source_locate(const Source *source, int line) {
    const long chance = 8; // a brace or two can match anywhere
    Match best = {{path_from(source->origin_file), source->origin_line}, chance};
    if (!source->inline_text) return best.location;
    char *text = memory_copy_text(source->inline_text);
    Lines shader = split(text);
    for (int own = 1; own >= 0; own--) { // the asking file first, so that it wins a tie
        for (size_t i = 0; i < disk_view_count(source->files); i++) {
            const char *path = disk_view_path(source->files, i);
            if ((strcmp(path, source->origin_file) == 0) == own && path_has_extension(path, ".lua"))
                search(source, path, &shader, line, &best);
        }
    }
    free(shader.items);
    free(text);
    return best.location;
}
