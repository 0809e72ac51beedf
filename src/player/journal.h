// All that a run depends on besides its files: how it began, and what its user did when.
#pragma once

#include "api/core/context.h"

typedef enum {
    EVENT_DOWN,
    EVENT_UP,
    EVENT_MOUSE, // x, y
    EVENT_WHEEL, // notches
    EVENT_TURN,  // the orbit's yaw and pitch
    EVENT_ZOOM,
    EVENT_PAN,
    EVENT_DOLLY,
    EVENT_SIZE, // width, height
    EVENT_PARAM,
    EVENT_KIND_COUNT,
} EventKind;

// Happens once `tick` updates have run, so the next frame and the next update both see it.
typedef struct {
    int64_t tick;
    EventKind kind;
    union {
        int key;
        double values[2];
        Override param; // NULL text restores the default
    };
} Event;

// Time in which nothing is done costs nothing.
typedef struct {
    int width, height;
    int64_t seed;
    Quality quality;
    Overrides overrides;
    Event *events; // in order of tick
    size_t count, capacity;
    int64_t end; // the last tick that the run reached
    // The earliest tick whose events have changed, since whoever cares last cleared the flag.
    bool changed;
    int64_t changed_from;
} Journal;

// Past this many events, 16 MiB, the older half of the pointer's moves is thinned out.
enum { JOURNAL_THIN_AT = 1 << 19 };

// Puts the event after all others of its tick, or merges it into one that it supersedes. Copies a
// parameter's text.
void journal_add(Journal *journal, Event event);
size_t journal_first_after(const Journal *journal, int64_t tick); // an index, or `count`

void journal_cut(Journal *journal, int64_t tick); // forgets what came after
// These forget the changes to one parameter, or to the size, after `tick`; -1 forgets all.
void journal_forget_param(Journal *journal, const char *name, int64_t tick);
void journal_forget_sizes(Journal *journal, int64_t tick);
void journal_last_size(const Journal *journal, int *width, int *height);

Journal journal_copy(const Journal *journal);
void journal_free(Journal *journal);
