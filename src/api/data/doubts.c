#include "api/data/doubts.h"

#include "base/memory.h"
#include "os/transcript.h"

#include <stdio.h>
#include <stdlib.h>

void doubts_watch(Doubts *doubts, Uniforms *uniforms) {
    if (uniforms->watched || !uniforms->doubts) return;
    uniforms->watched = true;
    doubts->sets = memory_grow(doubts->sets, doubts->count, &doubts->capacity, sizeof(Uniforms *));
    doubts->sets[doubts->count++] = uniforms_retain(uniforms);
}

static void warn_once(Doubts *doubts, const Uniform *uniform) {
    if (doubts->warned_count == COUNT_OF(doubts->warned)) return;
    for (size_t i = 0; i < doubts->warned_count; i++)
        if (doubts->warned[i] == uniform->key) return;
    doubts->warned[doubts->warned_count++] = uniform->key;
    transcript_warn("%s: warning: no shader drawn with it has the uniform '%s'\n", uniform->origin,
                    uniform->name);
}

void doubts_report(Doubts *doubts, bool frame_ended, bool quiet) {
    size_t remaining = 0;
    for (size_t i = 0; i < doubts->count; i++) {
        Uniforms *uniforms = doubts->sets[i];
        bool dropped = uniforms->references == 1;
        for (size_t j = 0; (dropped || frame_ended) && j < uniforms->count; j++) {
            Uniform *uniform = &uniforms->items[j];
            if (!uniform->origin || !uniform->drawn) continue;
            if (!quiet) warn_once(doubts, uniform);
            uniforms_settle_doubt(uniforms, uniform);
        }
        uniforms->watched = uniforms->doubts && !dropped;
        if (uniforms->watched)
            doubts->sets[remaining++] = uniforms;
        else
            uniforms_release(uniforms);
    }
    doubts->count = remaining;
}

void doubts_free(Doubts *doubts) {
    for (size_t i = 0; i < doubts->count; i++) uniforms_release(doubts->sets[i]);
    free(doubts->sets);
}
