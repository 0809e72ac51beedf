// Expands macros and decides each #if, for code that must know a shader's structure. It is for
// source that the driver has accepted, so it does not look for mistakes.
#pragma once

#include "glsl/scanner.h"

typedef struct {
    Token *items;
    size_t count, capacity;
} Tokens;

typedef struct {
    Tokens tokens;     // each on the line where it, or its macro, is used; ends with TOKEN_END
    Tokens extensions; // the TOKEN_DIRECTIVE of each #extension that counts
    struct Macro *macros;
    size_t macro_count, macro_capacity;
    char **made; // the text of pasted tokens
    size_t made_count, made_capacity;
    size_t work; // tokens handled, against a limit
} Preprocessed;

// `text` is clean, and `predefined` is the driver's own macros as #define lines. Both must outlive
// the result. Free it whether or not this succeeds.
bool preprocess(Preprocessed *code, const char *predefined, const char *text, Error *err);
// Appends an expression on one line, with the macros as the source left them.
bool preprocess_expression(Preprocessed *code, const char *text, Buffer *expanded, Error *err);
void preprocess_free(Preprocessed *code);

// Appends a token, after a space unless it touched the one before, as the halves of += do.
void token_write(const Token *token, const Token *before, Buffer *text);
