// What the passes of a scene under test drew, in its last update or in one frame.
#pragma once

#include "gfx/draw/profile.h"

typedef struct {
    PassProfile *items; // each holds on to its targets
    size_t count;
    int draw_calls;
    int64_t triangles;
} TestPasses;

void test_passes_begin(void);
void test_passes_end(TestPasses *passes); // in place of what it held
// Keeps the targets as they are, whatever is drawn next.
void test_passes_freeze(TestPasses *passes);
const PassProfile *test_passes_find(const TestPasses *passes, const char *name); // or NULL
void test_passes_free(TestPasses *passes);
