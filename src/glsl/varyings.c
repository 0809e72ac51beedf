#include "glsl/varyings.h"

#include <stdio.h>
#include <string.h>

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// The lines that are compiled whatever the macros are, less the directives.
static Buffer certain_code(const char *text) {
    Buffer code = {0};
    int uncertain = 0; // the depth within the outermost #if that is not an include's guard
    for (const char *line = text, *end = strchr(line, '\n'); end;
         line = end + 1, end = strchr(line, '\n')) {
        const char *at = line + strspn(line, " \t");
        if (*at != '#') {
            if (!uncertain) buffer_add(&code, line, (size_t)(end + 1 - line));
            continue;
        }
        at += 1 + strspn(at + 1, " \t");
        if (starts_with(at, "if") && (uncertain || !starts_with(at, "ifndef fx_included_")))
            uncertain++;
        if (starts_with(at, "endif") && uncertain) uncertain--;
    }
    return code;
}

// If the statement is "[flat] in TYPE NAME;", copies the name and returns its end.
static const char *declared_input(const char *statement, char *name, size_t size) {
    char type[32], word[64];
    int used = 0;
    statement += strspn(statement, " \t\n");
    if (starts_with(statement, "flat ")) statement += strlen("flat ");
    char line[160]; // sscanf would measure all the rest of the source
    snprintf(line, sizeof line, "%.*s", (int)strnlen(statement, sizeof line - 1), statement);
    if (sscanf(line, " in%*[ \t]%31[a-z0-9] %63[A-Za-z0-9_] ;%n", type, word, &used) != 2 || !used)
        return NULL;
    snprintf(name, size, "%s", word);
    return statement + used;
}

bool varyings_find_unfed(const Source *vertex, const Source *fragment, char *name, size_t size) {
    const int most_inputs = 64; // more would not link, and each costs a search
    Buffer code = certain_code(fragment->text.data);
    bool found = false;
    int inputs = 0;
    for (const char *at = buffer_text(&code); *at && !found && inputs < most_inputs;) {
        const char *rest = declared_input(at, name, size);
        inputs += rest != NULL;
        found = rest && !starts_with(name, "gl_") && !source_find_word(vertex, name) &&
                source_search_word(rest, name);
        at += strcspn(at, ";}");
        at += *at != '\0';
    }
    buffer_free(&code);
    return found;
}
