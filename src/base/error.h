// Engine code reports a failure by filling in an Error and returning false or NULL.
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct {
    char message[4096];
} Error;

// Both return false, so that a function can end with `return error_set(...)`.
bool error_set(Error *err, const char *format, ...) PRINTF_LIKE(2);
bool error_prefix(Error *err, const char *format, ...) PRINTF_LIKE(2);
