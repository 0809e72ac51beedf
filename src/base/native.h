// Marks time spent in the GL driver and in decoders, which a script's time limit does not count.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

// Only the main thread writes it; the watchdog samples it.
extern atomic_bool native_busy;
extern atomic_uint native_spans; // counts them, to tell one long call from many short ones

// They nest. Never raise a Lua error between the two.
void native_begin(void);
void native_end(void);
double native_seconds(void); // so far in this process
