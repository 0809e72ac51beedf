#include "scene/safety.h"

// Packing this much takes about half a millisecond. A larger state is not packed in every tick;
// the ticks since the checkpoint are run again when one fails.
enum { BYTES_PER_TICK = 64 << 10 };

void safety_set(Safety *safety, Checkpoint *checkpoint, int64_t tick) {
    checkpoint_destroy(safety->checkpoint);
    safety->checkpoint = checkpoint;
    safety->tick = tick;
}

static void move_place(Playhead *to, const Playhead *from) {
    Scene *scene = to->scene;
    overrides_free(&to->overrides);
    *to = *from;
    to->scene = scene;
    to->overrides = overrides_copy(&from->overrides);
}

void safety_fall_back(Safety *safety, Playhead *head) {
    if (head->tick != safety->tick) move_place(head, &safety->place);
    head->broken = true;
}

static void renew_at(Safety *safety, const Journal *journal, int64_t tick) {
    Playhead again;
    Failure unused;
    bool ok = playhead_resume(&again, &safety->place, safety->checkpoint, true, &unused);
    while (ok && again.tick < tick) ok = playhead_step(&again, journal, &unused);
    Checkpoint *checkpoint = ok ? scene_checkpoint(again.scene, &unused) : NULL;
    if (checkpoint) {
        safety_set(safety, checkpoint, tick);
        move_place(&safety->place, &again);
    }
    playhead_free(&again);
}

static bool renew_if_due(Safety *safety, const Playhead *head, Failure *failure) {
    int64_t age = head->tick - safety->tick;
    if (age < TICKS_PER_SECOND &&
        (size_t)age * BYTES_PER_TICK < checkpoint_state_size(safety->checkpoint))
        return true;
    Checkpoint *checkpoint = scene_checkpoint(head->scene, failure);
    if (checkpoint) safety_set(safety, checkpoint, head->tick);
    return checkpoint != NULL;
}

bool safety_step(Safety *safety, Playhead *head, const Journal *journal, Failure *failure) {
    int64_t before = head->tick;
    if (before == safety->tick) move_place(&safety->place, head);
    if (playhead_tick(head, failure) && renew_if_due(safety, head, failure) &&
        playhead_catch_up(head, journal, failure))
        return true;
    if (safety->tick < before) renew_at(safety, journal, before);
    safety_fall_back(safety, head);
    return false;
}

void safety_free(Safety *safety) {
    checkpoint_destroy(safety->checkpoint);
    playhead_free(&safety->place);
}
