#include "glsl/comments.h"

#include <string.h>

typedef struct {
    const char *at;
    Buffer *clean;
    int line;
    int owed;   // newlines taken out of the current line, which are put back after it
    char first; // the current line's first visible character, or 0
} Stripper;

static size_t newline_length(const char *at) {
    if (at[0] == '\r') return at[1] == '\n' ? 2 : 1;
    return at[0] == '\n';
}

// The next character once continued lines are joined; every line ending is '\n'.
static char peek(Stripper *stripper) {
    while (stripper->at[0] == '\\' && newline_length(stripper->at + 1)) {
        stripper->at += 1 + newline_length(stripper->at + 1);
        stripper->owed++;
        stripper->line++;
    }
    return (char)(stripper->at[0] == '\r' ? '\n' : stripper->at[0]);
}

static char take(Stripper *stripper) {
    char c = peek(stripper);
    stripper->at += c == '\n' ? newline_length(stripper->at) : c != '\0';
    stripper->line += c == '\n';
    return c;
}

static void put(Stripper *stripper, char c) {
    buffer_add(stripper->clean, &c, 1);
    if (!stripper->first && !strchr(" \t", c)) stripper->first = c;
    if (c != '\n') return;
    for (; stripper->owed; stripper->owed--) buffer_add(stripper->clean, &c, 1);
    stripper->first = 0;
}

// Copies, at once, the characters ahead that mean nothing special.
static void put_plain_run(Stripper *stripper) {
    size_t length = strcspn(stripper->at, "/\"\\\r\n"), blank = strspn(stripper->at, " \t");
    if (!stripper->first && blank < length) stripper->first = stripper->at[blank];
    buffer_add(stripper->clean, stripper->at, length);
    stripper->at += length;
}

static bool skip_block(Stripper *stripper) {
    for (char c = take(stripper); c != '*' || peek(stripper) != '/'; c = take(stripper)) {
        if (!c) return false;
        if (c != '\n') continue;
        if (stripper->first == '#') // a directive goes on after the comment
            stripper->owed++;
        else
            put(stripper, c);
    }
    take(stripper);
    put(stripper, ' ');
    return true;
}

int comments_strip(const char *text, Buffer *clean) {
    Stripper stripper = {text, clean, 1, 0, 0};
    bool quoted = false; // in the name after #include or #line
    for (char c = take(&stripper); c; c = take(&stripper)) {
        if (c == '"' && stripper.first == '#') quoted = !quoted;
        if (c == '\n') quoted = false;
        char after = (char)(c == '/' && !quoted ? peek(&stripper) : 0);
        int line = stripper.line;
        if (after == '/') {
            stripper.at += strcspn(stripper.at, "\\\r\n");
            while (peek(&stripper) && peek(&stripper) != '\n') take(&stripper);
        } else if (after == '*') {
            take(&stripper);
            if (!skip_block(&stripper)) return line;
        } else {
            put(&stripper, c);
            put_plain_run(&stripper);
        }
    }
    if (stripper.owed || !clean->size || clean->data[clean->size - 1] != '\n') put(&stripper, '\n');
    return 0;
}
