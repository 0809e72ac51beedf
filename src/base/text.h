// Comparing text whatever the case of its ASCII letters.
#pragma once

#include <stdbool.h>

bool text_equal_any_case(const char *a, const char *b);
bool text_starts_any_case(const char *text, const char *start);
