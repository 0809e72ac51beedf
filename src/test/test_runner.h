// Hosts scripts/tools/test/runner.lua, which is `rainbox test`.
#pragma once

#include "api/data/settings.h"
#include "lua/vm.h"
#include "test/test_worker.h"

typedef struct {
    const char *const *paths; // files and folders; ends with NULL
    Settings settings;
    const char *filter, *junit, *report; // may be NULL
    bool update, watch;
    int jobs;                 // how many files may run at once; at least 1
    const char *const *words; // the command line, for the workers
    TestJob job;
} RunnerDesc;

// Prints its results and sets `passed`. Fails only if the runner itself does, as on Ctrl-C.
bool test_runner_run(const RunnerDesc *desc, bool *passed, Failure *failure);
