#include "glsl/driver_log.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ERRORS = 5, MAX_MESSAGE = 500 }; // later errors mostly follow from the first

static bool skip(const char **at, const char *prefix) {
    if (!text_starts_any_case(*at, prefix)) return false;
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
    Token word = scanner_next_word(&(Scanner){.at = line + strcspn(line, "`\"'")});
    for (const char *const *declaration = DECLARATIONS; *declaration; declaration++)
        if (token_is(word, strrchr(*declaration, ' ') + 1)) return *declaration;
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

// Drivers call these an unexpected token, which is no help when it looks like a space or a minus.
static const char *foreign_character(const Source *source, int line) {
    Scanner scanner = {.at = source->text.data};
    for (Token token; (token = scanner_next(&scanner)).kind != TOKEN_END && token.line <= line;) {
        if (token.kind == TOKEN_DIRECTIVE && token.line == line && token_is(token, "error")) break;
        if (token.line < line || (unsigned char)*token.text < 128) continue;
        if (strncmp(token.text, "\xC2\xA0", 2) == 0 || token_is(token, "\xA0"))
            return "this line has a no-break space (U+00A0), as code pasted from a web page often "
                   "has; type a plain space in its place";
        return "this line has a character outside ASCII, such as a typographic dash or an "
               "invisible space, which GLSL allows only in comments";
    }
    return NULL;
}

bool driver_log_compile_error(const char *log, const Source *source, Error *err) {
    err->message[0] = '\0';
    int count = 0, last_line = 0;
    for (const char *line = log; *line && count < MAX_ERRORS; line = next_line(line)) {
        LogEntry entry = driver_log_parse(line);
        if (entry.warning || !entry.line || entry.line == last_line) continue;
        const char *cause = foreign_character(source, entry.line);
        append(err, source_locate_line(source, entry.line), cause ? cause : entry.message);
        if (cause) return false;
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
    Token word = scanner_next_word(&(Scanner){.at = message + strcspn(message, "`\"'\n")});
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)word.length, word.text);
    bool in_vertex = strncmp(message, "vertex", 6) == 0 || strncmp(log, "Vertex", 6) == 0 ||
                     (!source_find_word(fragment, name) && source_find_word(vertex, name) &&
                      strcmp(name, "main") != 0);
    const Source *source = in_vertex ? vertex : fragment;
    err->message[0] = '\0';
    append(err, source_locate_line(source, source_find_word(source, name)), message);
    return false;
}
