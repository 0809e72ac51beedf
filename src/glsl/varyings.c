#include "glsl/varyings.h"

#include <stdio.h>
#include <string.h>

// Gives the tokens that are compiled whatever the macros are, less the directives.
typedef struct {
    Scanner scanner;
    int uncertain; // the depth within the outermost #if that is not an include's guard
} CertainCode;

static bool opens_guard(Scanner after_directive) {
    return strncmp(scanner_next(&after_directive).text, "fx_included_", 12) == 0;
}

static Token next_certain(CertainCode *code) {
    for (;;) {
        Token token = scanner_next(&code->scanner);
        if (token.kind == TOKEN_END || !(token.in_directive || code->uncertain)) return token;
        if (token.kind != TOKEN_DIRECTIVE) continue;
        bool opens = token_is(token, "if") || token_is(token, "ifdef") || token_is(token, "ifndef");
        if (opens && (code->uncertain || !opens_guard(code->scanner))) code->uncertain++;
        if (token_is(token, "endif") && code->uncertain) code->uncertain--;
    }
}

// After "in", reads "TYPE NAME;" and copies the name.
static bool read_declaration(CertainCode *code, char *name, size_t size) {
    Token type = next_certain(code), word = next_certain(code);
    if (type.kind != TOKEN_WORD || word.kind != TOKEN_WORD || word.length >= size ||
        !token_is(next_certain(code), ";"))
        return false;
    snprintf(name, size, "%.*s", (int)word.length, word.text);
    return true;
}

static bool is_used(CertainCode rest, const char *name) {
    Token token = next_certain(&rest);
    while (token.kind != TOKEN_END && !token_is(token, name)) token = next_certain(&rest);
    return token.kind != TOKEN_END;
}

bool varyings_find_unfed(const Source *vertex, const Source *fragment, char *name, size_t size) {
    int inputs_left = 64; // more would not link, and each costs a search
    CertainCode code = {.scanner.at = fragment->text.data};
    bool starts_statement = true;
    for (Token token; inputs_left && (token = next_certain(&code)).kind != TOKEN_END;) {
        CertainCode rest = code;
        if (starts_statement && token_is(token, "in") && read_declaration(&rest, name, size)) {
            inputs_left--;
            if (strncmp(name, "gl_", 3) != 0 && !source_find_word(vertex, name) &&
                is_used(rest, name))
                return true;
        }
        if (!token_is(token, "flat"))
            starts_statement = !token.depth && (token_is(token, ";") || token_is(token, "}"));
    }
    return false;
}
