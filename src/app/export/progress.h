// A progress bar on stderr, if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool wanted, showing;
    double began_s, drawn_s;
} Progress;

Progress progress_begin(void);
// `share` runs from 0 to 1. Work that ends within a moment never shows a bar.
void progress_show(Progress *progress, double share, const char *counted, int64_t done,
                   int64_t total);
void progress_say(Progress *progress, const char *text); // in place of the bar
void progress_end(Progress *progress);                   // wipes the line
