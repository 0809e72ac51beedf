// Times the script that the main thread is running. A second thread samples it, and signals the
// main thread only once it must stop, so a script that behaves is never disturbed.
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    VERDICT_NONE,
    VERDICT_TOO_LONG,  // processor time outside os/untimed.h's marks
    VERDICT_BACKSTOP,  // time on the clock, the driver's included
    VERDICT_INTERRUPT, // Ctrl-C
} Verdict;

enum { BACKSTOP_FACTOR = 10 }; // times the limit

typedef struct Timing {
    // Called from a signal handler, again and again, once there is a verdict.
    void (*stop)(struct Timing *timing);
    volatile sig_atomic_t verdict;

    struct Timing *outer;
    unsigned first_span; // of os/untimed.h's
    int64_t start_script_us, start_clock_us;
    _Atomic int64_t script_deadline_us, clock_deadline_us;
} Timing;

// Timings nest, and the outer one's time stands still meanwhile. Set `stop` first.
void watchdog_begin(Timing *timing, double limit_s);
void watchdog_end(Timing *timing);
