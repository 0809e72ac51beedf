// Timing for the benchmarks that drive a player.
#pragma once

#include "gfx/driver.h"
#include "os/clock.h"
#include "player/player.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static Failure failure;

static inline void check(bool ok) {
    if (ok) return;
    fprintf(stderr, "%s\n", failure.error.message);
    exit(1);
}

// Milliseconds. CPU time, of all threads, is the steadier on a busy machine.
typedef struct {
    double wall, cpu;
} Cost;

// Since the last call, once the GPU has finished.
static inline Cost lap(void) {
    static Cost last;
    gfx_finish();
    Cost now = {clock_seconds() * 1000, (double)clock() * 1000 / CLOCKS_PER_SEC};
    Cost cost = {now.wall - last.wall, now.cpu - last.cpu};
    last = now;
    return cost;
}

static inline int by_cpu(const void *a, const void *b) {
    double difference = ((const Cost *)a)->cpu - ((const Cost *)b)->cpu;
    return (difference > 0) - (difference < 0);
}

static inline Cost median(Cost *costs, size_t count) {
    qsort(costs, count, sizeof *costs, by_cpu);
    return costs[count / 2];
}
