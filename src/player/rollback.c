#include "player/rollback.h"

// Packing this much takes about half a millisecond. A larger state is not packed in every tick;
// the ticks since the checkpoint are run again when one fails.
enum { BYTES_PER_TICK = 64 << 10 };

void rollback_set(Rollback *rollback, Checkpoint *checkpoint, int64_t tick) {
    checkpoint_destroy(rollback->checkpoint);
    rollback->checkpoint = checkpoint;
    rollback->tick = tick;
}

static void move_place(Playhead *to, const Playhead *from) {
    Scene *scene = to->scene;
    overrides_free(&to->overrides);
    *to = *from;
    to->scene = scene;
    to->overrides = overrides_copy(&from->overrides);
}

void rollback_fall_back(Rollback *rollback, Playhead *head) {
    if (head->tick != rollback->tick) move_place(head, &rollback->place);
    head->broken = true;
}

static void renew_at(Rollback *rollback, const Journal *journal, int64_t tick) {
    Playhead again;
    Failure unused;
    bool ok = playhead_resume(&again, &rollback->place, rollback->checkpoint, true, &unused);
    while (ok && again.tick < tick) ok = playhead_step(&again, journal, &unused);
    Checkpoint *checkpoint = ok ? scene_checkpoint(again.scene, &unused) : NULL;
    if (checkpoint) {
        rollback_set(rollback, checkpoint, tick);
        move_place(&rollback->place, &again);
    }
    playhead_free(&again);
}

static bool renew_if_due(Rollback *rollback, const Playhead *head, Failure *failure) {
    int64_t age = head->tick - rollback->tick;
    if (age < TICKS_PER_SECOND &&
        (size_t)age * BYTES_PER_TICK < checkpoint_state_size(rollback->checkpoint))
        return true;
    Checkpoint *checkpoint = scene_checkpoint(head->scene, failure);
    if (checkpoint) rollback_set(rollback, checkpoint, head->tick);
    return checkpoint != NULL;
}

bool rollback_step(Rollback *rollback, Playhead *head, const Journal *journal, Failure *failure) {
    int64_t before = head->tick;
    if (before == rollback->tick) move_place(&rollback->place, head);
    if (playhead_tick(head, failure) && renew_if_due(rollback, head, failure) &&
        playhead_catch_up(head, journal, failure))
        return true;
    if (rollback->tick < before) renew_at(rollback, journal, before);
    rollback_fall_back(rollback, head);
    return false;
}

void rollback_free(Rollback *rollback) {
    checkpoint_destroy(rollback->checkpoint);
    playhead_free(&rollback->place);
}
