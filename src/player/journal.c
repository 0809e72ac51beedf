#include "player/journal.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static Event copy_event(Event event) {
    if (event.kind != EVENT_PARAM) return event;
    event.param.name = memory_copy_text(event.param.name);
    if (event.param.text) event.param.text = memory_copy_text(event.param.text);
    return event;
}

static void free_event(const Event *event) {
    if (event->kind != EVENT_PARAM) return;
    free(event->param.name);
    free(event->param.text);
}

static void note_change(Journal *journal, int64_t tick) {
    if (!journal->changed || tick < journal->changed_from) journal->changed_from = tick;
    journal->changed = true;
}

size_t journal_first_after(const Journal *journal, int64_t tick) {
    size_t low = 0, high = journal->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (journal->events[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool is_move(EventKind kind) {
    return kind == EVENT_MOUSE || kind == EVENT_TURN || kind == EVENT_ZOOM || kind == EVENT_PAN ||
           kind == EVENT_DOLLY;
}

// Drops every other move of each kind from the older half. Each move is a position, not a step, so
// the path gets coarser and does not drift.
static void thin(Journal *journal) {
    bool keep[EVENT_KIND_COUNT] = {0};
    size_t kept = journal->count;
    for (size_t i = journal->count; i-- > 0;) {
        const Event *event = &journal->events[i];
        if (i < journal->count / 2 && is_move(event->kind)) {
            keep[event->kind] = !keep[event->kind];
            if (!keep[event->kind]) continue;
        }
        journal->events[--kept] = *event;
    }
    note_change(journal, 0);
    journal->count -= kept;
    memmove(journal->events, journal->events + kept, journal->count * sizeof(Event));
}

// Each size counts, since shrinking a texture loses pixels.
static bool merge(Event *old, const Event *event) {
    if (old->kind != event->kind) return false;
    if (is_move(event->kind)) {
        *old = *event;
    } else if (event->kind == EVENT_WHEEL) {
        old->values[0] += event->values[0];
    } else if (event->kind == EVENT_PARAM && strcmp(old->param.name, event->param.name) == 0) {
        Event fresh = copy_event(*event);
        free_event(old);
        *old = fresh;
    } else {
        return false;
    }
    return true;
}

void journal_add(Journal *journal, Event event) {
    enum { LOOK_BACK = 16 }; // keeps a tick with very many events linear
    note_change(journal, event.tick);
    if (event.tick > journal->end) journal->end = event.tick;
    size_t at = journal_first_after(journal, event.tick);
    for (size_t i = at; i > 0 && at - i < LOOK_BACK; i--) {
        if (journal->events[i - 1].tick != event.tick) break;
        if (merge(&journal->events[i - 1], &event)) return;
    }
    if (journal->count >= JOURNAL_THIN_AT && journal->count % (JOURNAL_THIN_AT / 16) == 0) {
        thin(journal);
        at = journal_first_after(journal, event.tick);
    }
    journal->events =
        memory_grow(journal->events, journal->count, &journal->capacity, sizeof event);
    memmove(journal->events + at + 1, journal->events + at, (journal->count - at) * sizeof event);
    journal->events[at] = copy_event(event);
    journal->count++;
}

void journal_cut(Journal *journal, int64_t tick) {
    size_t first = journal_first_after(journal, tick);
    note_change(journal, tick + 1);
    while (journal->count > first) free_event(&journal->events[--journal->count]);
    journal->end = tick;
}

static void forget(Journal *journal, EventKind kind, const char *name, int64_t tick) {
    size_t kept = journal_first_after(journal, tick);
    for (size_t i = kept; i < journal->count; i++) {
        const Event *event = &journal->events[i];
        if (event->kind == kind && (!name || strcmp(event->param.name, name) == 0)) {
            note_change(journal, event->tick);
            free_event(event);
        } else {
            journal->events[kept++] = *event;
        }
    }
    journal->count = kept;
}

void journal_forget_param(Journal *journal, const char *name, int64_t tick) {
    forget(journal, EVENT_PARAM, name, tick);
}

void journal_forget_sizes(Journal *journal, int64_t tick) {
    forget(journal, EVENT_SIZE, NULL, tick);
}

void journal_last_size(const Journal *journal, int *width, int *height) {
    *width = journal->width;
    *height = journal->height;
    for (size_t i = journal->count; i-- > 0;) {
        if (journal->events[i].kind != EVENT_SIZE) continue;
        *width = (int)journal->events[i].values[0];
        *height = (int)journal->events[i].values[1];
        return;
    }
}

Journal journal_copy(const Journal *journal) {
    Journal copy = *journal;
    copy.overrides = overrides_copy(&journal->overrides);
    copy.capacity = journal->count + 1;
    copy.events = memory_zeroed(copy.capacity, sizeof(Event));
    for (size_t i = 0; i < journal->count; i++) copy.events[i] = copy_event(journal->events[i]);
    return copy;
}

void journal_free(Journal *journal) {
    journal_cut(journal, -1);
    free(journal->events);
    overrides_free(&journal->overrides);
    *journal = (Journal){0};
}
