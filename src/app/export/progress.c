#include "app/export/progress.h"

#include "os/clock.h"
#include "os/console.h"

#include <math.h>
#include <stdio.h>

enum { BAR_WIDTH = 24 };
static const double REDRAW_S = 0.1;

Progress progress_begin(void) {
    double now = clock_seconds();
    return (Progress){.wanted = console_is_terminal(stderr), .began_s = now, .drawn_s = now};
}

// The cursor goes back to the start, so that what a scene prints never follows on the bar's line.
void progress_say(Progress *progress, const char *text) {
    if (!progress->wanted) return;
    fprintf(stderr, "\r%s\033[K\r", text);
    progress->showing = text[0];
}

void progress_show(Progress *progress, double share, const char *counted, int64_t done,
                   int64_t total) {
    double now = clock_seconds();
    if (!progress->wanted || now - progress->drawn_s < REDRAW_S) return;
    progress->drawn_s = now;
    char bar[BAR_WIDTH + 1] = {0}, line[128];
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < share * BAR_WIDTH ? '#' : '-';
    long long left_s = llround(ceil((now - progress->began_s) * (1 - share) / share));
    snprintf(line, sizeof line, "[%s] %3d%%  %s %lld/%lld  %lld:%02lld left", bar,
             (int)(100 * share), counted, (long long)done, (long long)total, left_s / 60,
             left_s % 60);
    progress_say(progress, line);
}

void progress_end(Progress *progress) {
    if (progress->showing) progress_say(progress, "");
}
