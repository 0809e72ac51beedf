#include "glsl/instance_inputs.h"

#define CARRIED_VARYING "fx_internal_flat"

static int find_input(const InstanceInput *inputs, int count, Token word) {
    for (int i = 0; i < count; i++)
        if (token_is(word, inputs[i].name)) return i;
    return -1;
}

// A declaration may share its statement with others, so it stays, and loses its uses. One that a
// macro holds ends with the macro's line.
static void skip_declaration(Scanner *scanner, Token keyword) {
    for (Scanner ahead = *scanner;; *scanner = ahead) {
        Token token = scanner_next(&ahead);
        if (token.kind == TOKEN_END || token.kind == TOKEN_DIRECTIVE || token_is(token, ";") ||
            token_is(token, "{") || (keyword.in_directive && token.line != keyword.line))
            return;
    }
}

static bool add_renamed(const char *code, bool vertex, const InstanceInput *inputs, int count,
                        Buffer *text) {
    Scanner scanner = {.at = code};
    bool names_macro = false;
    for (Token token; (token = scanner_next(&scanner)).kind != TOKEN_END;) {
        int index = token.kind == TOKEN_WORD ? find_input(inputs, count, token) : -1;
        if (token_is(token, "##") || (names_macro && index >= 0)) return false;
        names_macro = token.kind == TOKEN_DIRECTIVE && token_is(token, "define");
        if (token_is(token, "uniform")) skip_declaration(&scanner, token);
        if (index < 0 && !(vertex && token_is(token, "main"))) continue;
        buffer_add(text, code, (size_t)(token.text - code));
        if (index < 0)
            buffer_add_text(text, "fx_internal_carrier");
        else
            buffer_format(text, "%s%d", vertex ? CARRIED_INPUT : CARRIED_VARYING, index);
        code = token.text + token.length;
    }
    buffer_add_text(text, code);
    return true;
}

bool instance_inputs_rewrite(const Source *stage, bool vertex, const InstanceInput *inputs,
                             int count, Buffer *text) {
    buffer_add(text, stage->text.data, stage->version_size);
    for (int i = 0; i < count; i++) {
        if (vertex) buffer_format(text, "in %s " CARRIED_INPUT "%d; ", inputs[i].type, i);
        buffer_format(text, "flat %s %s " CARRIED_VARYING "%d;\n", vertex ? "out" : "in",
                      inputs[i].type, i);
    }
    if (!add_renamed(stage->text.data + stage->version_size, vertex, inputs, count, text))
        return false;
    if (vertex) {
        buffer_add_text(text, "void main() {\n    fx_internal_carrier();\n");
        for (int i = 0; i < count; i++)
            buffer_format(text, "    " CARRIED_VARYING "%d = " CARRIED_INPUT "%d;\n", i, i);
        buffer_add_text(text, "}\n");
    }
    return !text->failed;
}
