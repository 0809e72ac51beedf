#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t text_length(const char *text, size_t most) {
    size_t length = 0;
    while (length < most && text[length]) length++;
    return length;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool text_starts_any_case(const char *text, const char *start) {
    for (; *start; text++, start++)
        if (lower(*text) != lower(*start)) return false;
    return true;
}

bool text_equal_any_case(const char *a, const char *b) {
    return text_starts_any_case(a, b) && !a[strlen(b)];
}

char *text_take_word(char **rest) {
    char *word = *rest, *end = word + strcspn(word, " \t");
    *rest = end + strspn(end, " \t");
    *end = '\0';
    return word;
}

void text_unescape(char *text) {
    char *out = text;
    for (const char *c = text; *c; c++) {
        bool escape = c[0] == '\\' && c[1] == 'x' && isxdigit((unsigned char)c[2]) &&
                      isxdigit((unsigned char)c[3]);
        *out++ = (char)(escape ? strtol((char[]){c[2], c[3], '\0'}, NULL, 16) : *c);
        if (escape) c += 3;
    }
    *out = '\0';
}
