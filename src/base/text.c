#include "base/text.h"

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
