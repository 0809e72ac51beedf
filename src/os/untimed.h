// Marks time spent in the GL driver and in decoders, which a script's time limit does not count.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// Only the main thread writes it; the watchdog samples it.
extern atomic_bool untimed_busy;
extern atomic_uint untimed_spans; // counts them, to tell one long call from many short ones

// They nest. Never raise a Lua error between the two.
void untimed_begin(void);
void untimed_end(void);
double untimed_seconds(void); // so far in this process
