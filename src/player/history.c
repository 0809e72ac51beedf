#include "player/history.h"

#include "base/memory.h"
#include "os/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MOMENTS = 256,
    MOST_SCENES = 3,   // a resize may load another, whose memory the budget does not see
    LEAST_SPACING = 8, // ticks
    FAR_SPACINGS = 16, // the widest gap that a replay leaves, in the narrowest
    NEAR_TICKS = 30,   // within which all gaps matter alike
};
// Checkpoints may add a tenth to the time of the ticks, or this much to each if that is more.
static const double ALLOWANCE_S = 0.0002;

bool moment_take(Moment *moment, const Playhead *head, CheckpointKind kind) {
    *moment = (Moment){.checkpoint = head->broken ? NULL : checkpoint_take(head->scene, kind)};
    if (!moment->checkpoint) return false;
    moment->place = *head;
    moment->place.scene = NULL;
    moment->place.overrides = overrides_copy(&head->overrides);
    return true;
}

static void take_place(const Moment *moment, Playhead *to) {
    *to = moment->place;
    to->overrides = overrides_copy(&moment->place.overrides);
    to->scene = scene_retain(checkpoint_scene(moment->checkpoint));
    to->broken = !checkpoint_restore(moment->checkpoint);
    scene_set_quiet(to->scene, to->quiet);
}

bool moment_resume(const Moment *moment, Playhead *to) {
    take_place(moment, to);
    if (to->broken) playhead_free(to);
    return to->scene != NULL;
}

void moment_return(const Moment *moment, Playhead *head) {
    playhead_free(head);
    take_place(moment, head);
}

void moment_free(Moment *moment) {
    checkpoint_destroy(moment->checkpoint);
    playhead_free(&moment->place);
    *moment = (Moment){0};
}

static int64_t tick_at(const History *history, size_t index) {
    return history->items[index].place.tick;
}

static size_t count_up_to(const History *history, int64_t tick) {
    size_t count = history->count;
    while (count && tick_at(history, count - 1) > tick) count--;
    return count;
}

// A texture that has not changed since the checkpoint before takes no more memory.
static size_t bytes_at(const History *history, size_t index) {
    if (index >= history->count) return 0;
    const Moment *moment = &history->items[index];
    return checkpoint_bytes(moment->checkpoint, index ? moment[-1].checkpoint : NULL);
}

static void insert(History *history, size_t index, Moment moment) {
    history->bytes -= bytes_at(history, index);
    history->items = memory_grow(history->items, history->count, &history->capacity, sizeof moment);
    Moment *place = &history->items[index];
    memmove(place + 1, place, (history->count++ - index) * sizeof moment);
    *place = moment;
    history->bytes += bytes_at(history, index) + bytes_at(history, index + 1);
}

static void drop(History *history, size_t index) {
    Moment *moment = &history->items[index];
    history->bytes -= bytes_at(history, index) + bytes_at(history, index + 1);
    moment_free(moment);
    memmove(moment, moment + 1, (--history->count - index) * sizeof *moment);
    history->bytes += bytes_at(history, index);
}

// A tick always runs between a checkpoint and the frame, so that what a scene draws only once for
// each tick is drawn again.
static int64_t start_for(int64_t tick) { return tick > 0 ? tick - 1 : 0; }

const Moment *history_before(const History *history, int64_t tick) {
    size_t count = count_up_to(history, start_for(tick));
    return count ? &history->items[count - 1] : NULL;
}

static bool is_pinned(const History *history, int64_t tick) {
    return history->has_pin && tick == start_for(history->pin);
}

// The gap that its loss would leave, for its distance from the user.
static double worth(const History *history, size_t index, int64_t focus) {
    int64_t tick = tick_at(history, index);
    if (index == 0 || is_pinned(history, tick)) return INFINITY;
    int64_t before = tick_at(history, index - 1);
    int64_t after = index + 1 < history->count ? tick_at(history, index + 1) : 2 * tick - before;
    return (double)(after - before) / (double)(llabs(tick - focus) + NEAR_TICKS);
}

static void thin(History *history, int64_t focus) {
    while (history->count > MOST_MOMENTS || history->bytes > checkpoint_budget()) {
        size_t least = 0;
        for (size_t i = 1; i < history->count; i++)
            if (worth(history, i, focus) <= worth(history, least, focus)) least = i;
        drop(history, least);
    }
}

static void limit_scenes(History *history, const Scene *newest) {
    const Scene *others[MOST_SCENES];
    size_t count = 0;
    for (size_t i = history->count; i-- > 0;) {
        const Scene *scene = checkpoint_scene(history->items[i].checkpoint);
        bool stays = scene == newest;
        for (size_t k = 0; k < count; k++) stays = stays || scene == others[k];
        if (stays) continue;
        if (count + 1 < MOST_SCENES)
            others[count++] = scene;
        else
            drop(history, i);
    }
}

static bool is_due(const History *history, size_t earlier, int64_t tick, int64_t focus) {
    if (!earlier) return true;
    double gap = (double)(tick - tick_at(history, earlier - 1));
    if (is_pinned(history, tick)) return gap > 0;
    double near = fmax(LEAST_SPACING, history->take_s / fmax(ALLOWANCE_S, history->tick_s / 10));
    return gap >= fmin(fmax((double)llabs(focus - tick) / 2, near), FAR_SPACINGS * near);
}

void history_offer(History *history, const Playhead *head, int64_t focus) {
    if (!head->exact || scene_drew_into_kept(head->scene)) return;
    if ((double)scene_lua_memory(head->scene) > 0.75 * limit_get(LIMIT_LUA_MEMORY)) {
        history_forget_from(history, 0);
        return;
    }
    size_t at = count_up_to(history, head->tick);
    // Where one did not fit the budget, it is no use to try again at every tick.
    bool waits = head->tick > history->refused_at && head->tick < 2 * history->refused_at + 2;
    if (!is_due(history, at, head->tick, focus) || (history->has_refused && waits)) return;
    double began_s = clock_seconds();
    Moment moment;
    if (!moment_take(&moment, head, CHECKPOINT_LEAN)) return;
    double took_s = clock_seconds() - began_s; // one that was held up counts only in part
    history->take_s = history->take_s > 0 ? fmin(took_s, 1.5 * history->take_s) : took_s;
    history->has_refused = checkpoint_bytes(moment.checkpoint, NULL) > checkpoint_budget();
    history->refused_at = head->tick;
    if (history->has_refused) {
        moment_free(&moment);
        return;
    }
    insert(history, at, moment);
    limit_scenes(history, head->scene);
    thin(history, focus);
}

void history_note_tick(History *history, double seconds) {
    history->tick_s += (seconds - history->tick_s) / 16;
}

void history_forget_from(History *history, int64_t tick) {
    while (history->count && tick_at(history, history->count - 1) >= tick)
        drop(history, history->count - 1);
}

void history_forget_unsound(History *history) {
    for (size_t i = history->count; i-- > 0;)
        if (!checkpoint_is_sound(history->items[i].checkpoint)) drop(history, i);
}

void history_free(History *history) {
    history_forget_from(history, 0);
    free(history->items);
    *history = (History){0};
}
