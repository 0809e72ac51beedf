#include "glsl/driver_log.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_ERRORS = 5, MAX_MESSAGE = 500 }; // later errors mostly follow from the first

static bool skip(const char **at, const char *prefix) {
    if (strncasecmp(*at, prefix, strlen(prefix)) != 0) return false;
    *at += strlen(prefix);
    return true;
}

static bool skip_number(const char **at, int *number) {
    if (!isdigit((unsigned char)**at)) return false;
    char *end;
    long value = strtol(*at, &end, 10);
    *number = value < 1000000000 ? (int)value : 0;
    *at = end;
    return true;
}

// Mesa writes "0:7(15): error: ", NVIDIA "0(7) : error C1008: ", and the others "ERROR: 0:7: ".
LogEntry driver_log_parse(const char *line) {
    LogEntry entry = {.warning = skip(&line, "warning: ")};
    skip(&line, "error: ");
    const char *at = line;
    int ignored;
    bool numbered = skip_number(&at, &ignored) && (skip(&at, ":") || skip(&at, "(")) &&
                    skip_number(&at, &entry.line);
    if (numbered && skip(&at, "(")) skip_number(&at, &ignored);
    if (numbered || skip(&at, "(0)")) line = at + strspn(at, "): ");
    skip(&line, "preprocessor ");
    skip(&line, "fatal ");
    at = line;
    bool warning = skip(&at, "warning");
    if (warning || skip(&at, "error")) {
        if (skip(&at, " C")) skip_number(&at, &ignored);
        if (skip(&at, ": ")) line = at;
    }
    entry.warning |= warning;
    entry.message = line;
    return entry;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + strspn(line, "\n");
}

static int message_length(const char *message) {
    size_t length = strcspn(message, "\r\n");
    const char *list = strstr(message, "; candidates are:"); // Mesa's, on lines that we drop
    if (list && list < message + length) length = (size_t)(list - message);
    return length < MAX_MESSAGE ? (int)length : MAX_MESSAGE;
}

// The declaration of the built-in name that a message calls undeclared, or NULL.
static const char *missing_declaration(const char *message) {
    static const char *const DECLARATIONS[] = {"in vec3 a_position",
                                               "in vec3 a_normal",
                                               "in vec2 a_uv",
                                               "in vec4 a_color",
                                               "in mat4 a_model",
                                               "in vec3 v_position",
                                               "in vec3 v_normal",
                                               "in vec2 v_uv",
                                               "in vec4 v_color",
                                               "uniform float u_time",
                                               "uniform vec2 u_resolution",
                                               "uniform vec2 u_mouse",
                                               "uniform mat4 u_view",
                                               "uniform mat4 u_projection",
                                               "uniform mat4 u_view_projection",
                                               "uniform vec3 u_camera",
                                               "uniform mat4 fx_inverse_view_projection",
                                               "uniform vec2 fx_jitter",
                                               "uniform int fx_sample",
                                               NULL};
    char line[MAX_MESSAGE + 1];
    snprintf(line, sizeof line, "%.*s", message_length(message), message);
    if (!strstr(line, "undeclared") && !strstr(line, "undefined variable")) return NULL;
    size_t length = 0;
    const char *word = source_next_word(line + strcspn(line, "`\"'"), &length);
    for (const char *const *declaration = DECLARATIONS; word && *declaration; declaration++) {
        const char *name = strrchr(*declaration, ' ') + 1;
        if (strlen(name) == length && strncmp(name, word, length) == 0) return *declaration;
    }
    return NULL;
}

static void append(Error *err, Location at, const char *message) {
    error_set(err, "%s%s%s:%d: %.*s", err->message, err->message[0] ? "\n" : "", at.file.text,
              at.line, message_length(message), message);
    const char *declaration = missing_declaration(message);
    if (declaration)
        error_set(err, "%s (to read the built-in one, declare '%s;')", err->message, declaration);
}

// The first line that says something, past warnings and NVIDIA's headings.
static const char *first_complaint(const char *log) {
    for (const char *line = log; *line; line = next_line(line)) {
        LogEntry entry = driver_log_parse(line);
        if (!entry.warning && *line != '-' && *next_line(line) != '-' &&
            message_length(entry.message))
            return entry.message;
    }
    return "the driver refused the shader, and gave no reason";
}

bool driver_log_compile_error(const char *log, const Source *source, Error *err) {
    err->message[0] = '\0';
    int count = 0, last_line = 0;
    for (const char *line = log; *line && count < MAX_ERRORS; line = next_line(line)) {
        LogEntry entry = driver_log_parse(line);
        if (entry.warning || !entry.line || entry.line == last_line) continue;
        append(err, source_locate_line(source, entry.line), entry.message);
        last_line = entry.line;
        count++;
    }
    if (!count) append(err, source_locate_line(source, 0), first_complaint(log));
    return false;
}

// A linker gives no line, but quotes the name at fault.
bool driver_log_link_error(const char *log, const Source *vertex, const Source *fragment,
                           Error *err) {
    const char *message = first_complaint(log);
    size_t length = 0;
    const char *word = source_next_word(message + strcspn(message, "`\"'\n"), &length);
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, word ? word : "");
    bool in_vertex = strncmp(message, "vertex", 6) == 0 || strncmp(log, "Vertex", 6) == 0 ||
                     (!source_find_word(fragment, name) && source_find_word(vertex, name) &&
                      strcmp(name, "main") != 0);
    const Source *source = in_vertex ? vertex : fragment;
    err->message[0] = '\0';
    append(err, source_locate_line(source, source_find_word(source, name)), message);
    return false;
}
