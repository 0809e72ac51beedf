#include "player/trace.h"

#include "base/memory.h"
#include "scene/survey.h"

#include <stdlib.h>

static void mark(Trace *trace, const Playhead *head) {
    trace_forget_after(trace, head->tick - 1);
    trace->marks = memory_grow(trace->marks, trace->count, &trace->capacity, sizeof(Mark));
    trace->marks[trace->count++] = (Mark){head->tick, survey_state(head->scene)};
    trace->next = head->tick + 1 + (head->tick - trace->saved_at) * 2;
}

void trace_note_save(Trace *trace, const Playhead *head) {
    trace->saved_at = head->tick;
    mark(trace, head);
}

void trace_follow(Trace *trace, const Playhead *head) {
    if (trace->count && head->tick >= trace->next) mark(trace, head);
}

static const Mark *find(const Trace *trace, int64_t tick) {
    size_t count = trace->count;
    if (!count || tick < trace->marks[0].tick) return NULL;
    while (trace->marks[count - 1].tick > tick) count--;
    return trace->marks[count - 1].tick == tick ? &trace->marks[count - 1] : NULL;
}

bool trace_has(const Trace *trace, int64_t tick) { return find(trace, tick) != NULL; }

bool trace_contradicts(const Trace *trace, const Playhead *replay) {
    const Mark *found = find(trace, replay->tick);
    return found && found->digest != survey_state(replay->scene);
}

void trace_forget_after(Trace *trace, int64_t tick) {
    while (trace->count && trace->marks[trace->count - 1].tick > tick) trace->count--;
}

void trace_free(Trace *trace) {
    free(trace->marks);
    *trace = (Trace){0};
}
