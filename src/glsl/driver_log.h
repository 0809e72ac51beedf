// Turns what a driver's compiler and linker say into errors on the user's own lines.
#pragma once

#include "glsl/source.h"

typedef struct {
    int line; // 0 if none is given
    bool warning;
    const char *message; // runs to the end of the line
} LogEntry;

// Reads one line of a log, as Mesa, NVIDIA, AMD, Intel or Apple writes it.
LogEntry driver_log_parse(const char *line);

// Both return false, and give the first few errors, a "file:line: message" line each.
bool driver_log_compile_error(const char *log, const Source *source, Error *err);
bool driver_log_link_error(const char *log, const Source *vertex, const Source *fragment,
                           Error *err);
