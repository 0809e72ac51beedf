#pragma once

// Seconds from an arbitrary start; never goes back.
double clock_seconds(void);
void clock_sleep(double seconds); // a signal ends it early
