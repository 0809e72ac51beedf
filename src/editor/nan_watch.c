#include "editor/nan_watch.h"

#include "gfx/inspect/finite.h"
#include "os/clock.h"
#include "player/frame_log.h"

#include <math.h>

static const double SETTLE_S = 0.5; // so that a save or a seek shows first
static const double LEAST_PERIOD_S = 2, LONGEST_PERIOD_S = 30;
static const double TIME_SHARE = 0.02; // counting the frame that is looked at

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

// No frame is coming, so it draws one of its own, once the user has stopped changing things.
static void look_while_paused(NanWatch *watch, Transport *transport) {
    Player *player = transport->player;
    uint64_t picture = player_picture(player) ? texture_content_id(player_picture(player)) : 0;
    if (picture != watch->picture) watch->settled_s = clock_seconds() + SETTLE_S;
    watch->picture = picture;
    if (watch->log || clock_seconds() < nan_watch_wake_s(watch)) return;
    watch->settled_s = 0;
    Failure failure;
    double time = ((double)player_tick(player) + transport->owed) / TICKS_PER_SECOND;
    finite_begin();
    watch->log = frame_log_take(player, time, false, &failure);
    watch->bad_floats = !finite_end(&failure.error);
}

double nan_watch_wake_s(const NanWatch *watch) {
    return watch->settled_s > 0 ? watch->settled_s : INFINITY;
}

void nan_watch_collect(NanWatch *watch, Transport *transport, bool shown) {
    disarm(watch);
    bool looks = shown && can_look(transport), loaded = watch->generation != transport->generation;
    if (!looks || loaded) nan_watch_free(watch); // it may hold draws of two versions
    if (loaded) watch->next_s = clock_seconds() + SETTLE_S;
    if (loaded) watch->began_s = 0;
    watch->generation = transport->generation;
    if (looks && transport->paused) {
        look_while_paused(watch, transport);
    } else {
        watch->picture = 0;
        watch->settled_s = 0;
    }
}

void nan_watch_plan(NanWatch *watch, const Transport *transport, bool shown) {
    nan_watch_free(watch);
    double now_s = clock_seconds();
    if (watch->began_s > 0)
        watch->next_s = now_s + fmin(fmax(LEAST_PERIOD_S, (now_s - watch->began_s) / TIME_SHARE),
                                     LONGEST_PERIOD_S);
    watch->began_s = 0;
    if (!shown || now_s < watch->next_s || !transport_playing(transport) || !can_look(transport))
        return;
    watch->armed = true;
    watch->began_s = now_s;
    finite_begin();
    draw_log_begin();
}
