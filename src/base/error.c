#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool error_set(Error *err, const char *format, ...) {
    Error fresh; // an argument may point into `err`
    va_list args;
    va_start(args, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, args);
    va_end(args);
    memcpy(err->message, fresh.message, strlen(fresh.message) + 1);
    return false;
}

bool error_prefix(Error *err, const char *format, ...) {
    Error prefix;
    va_list args;
    va_start(args, format);
    vsnprintf(prefix.message, sizeof prefix.message, format, args);
    va_end(args);
    return error_set(err, "%s%s", prefix.message, err->message);
}
