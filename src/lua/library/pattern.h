// Lua's string patterns, in a matcher that can be stopped. The stock one backtracks for as long as
// a pattern makes it, where no hook reaches.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_CAPTURES = 32 };

typedef struct {
    const char *start;
    const char *end; // NULL while it is open
    bool is_position;
} PatternCapture;

typedef struct {
    const char *subject, *subject_end;
    const char *pattern, *pattern_end; // without a leading ^
    const atomic_int *stop;            // matching gives up once it is set

    const char *error; // why the pattern is malformed; "" after a stop; else NULL
    char message[48];  // room for one
    int capture_count, depth;
    PatternCapture captures[MAX_CAPTURES];
} Matcher;

// Returns the end of the match that starts at `at`, or NULL.
const char *pattern_match(Matcher *matcher, const char *at);
