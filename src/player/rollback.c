#include "player/rollback.h"

// Packing this much takes about half a millisecond. A larger state is not packed in every tick;
// the ticks since the carryover are run again when one fails.
enum { BYTES_PER_TICK = 64 << 10 };

void rollback_set(Rollback *rollback, Carryover *carryover, int64_t tick) {
    carryover_destroy(rollback->carryover);
    rollback->carryover = carryover;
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
    bool ok = playhead_resume(&again, &rollback->place, rollback->carryover, true, &unused);
    while (ok && again.tick < tick) ok = playhead_step(&again, journal, &unused);
    Carryover *carryover = ok ? scene_carry_over(again.scene, &unused) : NULL;
    if (carryover) {
        rollback_set(rollback, carryover, tick);
        move_place(&rollback->place, &again);
    }
    playhead_free(&again);
}

static bool renew_if_due(Rollback *rollback, const Playhead *head, Failure *failure) {
    int64_t age = head->tick - rollback->tick;
    if (age < TICKS_PER_SECOND &&
        (size_t)age * BYTES_PER_TICK < carryover_state_size(rollback->carryover))
        return true;
    Carryover *carryover = scene_carry_over(head->scene, failure);
    if (carryover) rollback_set(rollback, carryover, head->tick);
    return carryover != NULL;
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
    carryover_destroy(rollback->carryover);
    playhead_free(&rollback->place);
}
