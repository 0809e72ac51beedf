#include "base/native.h"

#include "base/clock.h"

atomic_bool native_busy;
atomic_uint native_spans;

static int depth;
static double began_s, total_s;

void native_begin(void) {
    if (depth++) return;
    atomic_store_explicit(&native_spans, native_spans + 1, memory_order_relaxed);
    atomic_store_explicit(&native_busy, true, memory_order_relaxed);
    began_s = clock_seconds();
}

void native_end(void) {
    if (--depth) return;
    total_s += clock_seconds() - began_s;
    atomic_store_explicit(&native_busy, false, memory_order_relaxed);
}

double native_seconds(void) { return total_s; }
