// Marks time spent in the GL driver and in decoders, which a script's time limit does not count.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// Only the main thread writes it; the watchdog samples it.
extern atomic_bool native_busy;

// Never raise a Lua error between the two.
static inline void native_begin(void) {
    atomic_store_explicit(&native_busy, true, memory_order_relaxed);
}
static inline void native_end(void) {
    atomic_store_explicit(&native_busy, false, memory_order_relaxed);
}
