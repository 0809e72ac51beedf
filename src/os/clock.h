#pragma once

#include <stdint.h>

// Seconds from an arbitrary start; never goes back.
double clock_seconds(void);
void clock_sleep(double seconds); // rounded up to whole milliseconds

// The processor time that one thread has used, for any thread to read.
typedef struct {
    intptr_t id; // the system's
} ThreadClock;
ThreadClock clock_of_this_thread(void);
double clock_thread_seconds(ThreadClock clock);
