#include "os/untimed.h"

#include "os/clock.h"

atomic_bool untimed_busy;
atomic_uint untimed_spans;

static int depth;
static double began_s, total_s;

void untimed_begin(void) {
    if (depth++) return;
    atomic_store_explicit(&untimed_spans, untimed_spans + 1, memory_order_relaxed);
    atomic_store_explicit(&untimed_busy, true, memory_order_relaxed);
    began_s = clock_seconds();
}

void untimed_end(void) {
    if (--depth) return;
    total_s += clock_seconds() - began_s;
    atomic_store_explicit(&untimed_busy, false, memory_order_relaxed);
}

double untimed_seconds(void) { return total_s; }
