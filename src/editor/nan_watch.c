#include "editor/nan_watch.h"

#include "gfx/finite.h"
#include "os/clock.h"
#include "player/frame_log.h"

#include <math.h>

static const double AFTER_LOAD_S = 0.5; // so that a save shows first
static const double LEAST_PERIOD_S = 2;
static const double TIME_SHARE = 0.02; // at most, counting the frame that is looked at

static bool can_look(const Transport *transport) {
    const Player *player = transport->player;
    return player_scene(player) && !transport_stalled(transport) && !transport->test_writer &&
           !player_seeking(player, NULL, NULL);
}

static void disarm(NanWatch *watch) {
    if (!watch->armed) return;
    Error ignored; // the panel's search says more
    watch->bad_floats = !finite_end(&ignored);
    watch->log = draw_log_end();
    watch->armed = false;
}

void nan_watch_free(NanWatch *watch) {
    disarm(watch);
    draw_log_destroy(watch->log);
    watch->log = NULL;
}

void nan_watch_collect(NanWatch *watch, Transport *transport, bool shown) {
    disarm(watch);
    if (!shown || !can_look(transport)) {
        nan_watch_free(watch);
        return;
    }
    Player *player = transport->player;
    bool loaded = watch->generation != transport->generation;
    bool due = watch->tick != player_tick(player) && clock_seconds() >= watch->next_s;
    if (loaded) {
        nan_watch_free(watch); // it may hold draws of both versions
        watch->generation = transport->generation;
        watch->next_s = clock_seconds() + AFTER_LOAD_S;
        watch->tick = -1;
    }
    if (watch->log || !transport->paused || !(loaded || due)) return;
    // No frame is coming, so it draws one of its own.
    Failure failure;
    watch->began_s = clock_seconds();
    finite_begin();
    double time = ((double)player_tick(player) + transport->owed) / TICKS_PER_SECOND;
    watch->log = frame_log_take(player, time, false, &failure);
    watch->bad_floats = !finite_end(&failure.error);
    watch->tick = player_tick(player);
}

void nan_watch_plan(NanWatch *watch, const Transport *transport, bool shown) {
    nan_watch_free(watch);
    double now_s = clock_seconds();
    if (watch->began_s > 0)
        watch->next_s = now_s + fmax(LEAST_PERIOD_S, (now_s - watch->began_s) / TIME_SHARE);
    watch->began_s = 0;
    if (!shown || now_s < watch->next_s || !transport_playing(transport) || !can_look(transport))
        return;
    watch->armed = true;
    watch->began_s = now_s;
    finite_begin();
    draw_log_begin();
}
