// The pass and the script's line behind a draw, for faults that show only later.
#pragma once

#include "base/error.h"

typedef struct {
    char pass[48];   // may be empty
    char file[1024]; // empty for the runtime's own draws
    int line;
} Blame;

// Starts the error with "file:line: in pass 'name': ", and returns false.
bool blame_prefix(const Blame *blame, Error *err);
