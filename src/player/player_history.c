// Keeps a player's checkpoints true to its files and its journal, and says when they cannot serve.
#include "player/audit.h"
#include "player/player.h"
#include "player/player_state.h"

#include "base/hash.h"
#include "gfx/driver.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <inttypes.h>

// Ticks that the scout runs before it waits for the GPU, whose time the clock does not show.
enum { TICKS_PER_WAIT = 8 };

// Warnings

static void fall_back(Player *player, const char *reason) {
    history_forget_from(&player->history, 0);
    error_set(&player->hidden, "%s. Until then, seeking back replays from the start", reason);
}

void player_note_going_back(Player *player) {
    player->has_gone_back = true;
    if (!player->live || *player->hidden.message) return;
    if (scene_drew_into_kept(player->head.scene)) {
        fall_back(player, "fx.draw draws into a kept texture, and a replay does not draw. Draw "
                          "into it in fx.update, or make it without keep");
    } else if (player->history.has_refused && !player->budget_said) {
        player->budget_said = true;
        error_set(&player->budget_warning,
                  "one checkpoint takes more than all %.3g MiB that they may, so seeking back is "
                  "slow (raise it with --limit checkpoint_memory=SIZE, and lua_memory and "
                  "gpu_memory to four times that)",
                  (double)checkpoint_budget() / (1 << 20));
    }
}

// Empties `pending`.
static bool take(Error *pending, Error *warning) {
    if (!*pending->message) return false;
    *warning = *pending;
    *pending->message = '\0';
    return true;
}

const char *player_replay_difference(const Player *player) {
    return *player->difference.message ? player->difference.message : NULL;
}

// Saves move lines about, and it is still the same warning.
static uint64_t hash_without_digits(const char *text) {
    uint64_t hash = 1;
    for (; *text; text++)
        if (*text < '0' || *text > '9') hash = hash_number(hash, (uint64_t)*text);
    return hash;
}

bool player_take_warning(Player *player, Error *warning) {
    uint64_t hidden = hash_without_digits(player->hidden.message);
    if (player->has_gone_back && *player->hidden.message && hidden != player->hidden_said) {
        player->hidden_said = hidden;
        *warning = player->hidden;
        return true;
    }
    return take(&player->budget_warning, warning) ||
           (player->head.exact && take(&player->difference, warning));
}

void player_mark_unreplayable(Player *player, const char *reason) {
    player_stop_seeking(player);
    if (!player->head.scene || player->head.broken) return;
    player_forget_history(player);
    trace_free(&player->trace);
    error_set(&player->difference, "the replay differs from the run, in which %s at tick %" PRId64,
              reason, player->head.tick);
    Failure unused; // the next tick reports it
    Carryover *now = player->live ? scene_carry_over(player->head.scene, &unused) : NULL;
    if (now) rollback_set(&player->rollback, now, player->head.tick);
    player->picture_is_stale = true;
}

// Keeping up

void player_forget_history(Player *player) {
    playhead_free(&player->scout);
    history_forget_from(&player->history, 0);
    player->head.exact = player->undo_jump.place.exact = false;
    player->scout_failed = false;
}

void player_note_new_files(Player *player) {
    player_forget_history(player);
    player->hidden = (Error){0};
    player->next_audit = 0;
}

void player_sync_history(Player *player) {
    Journal *journal = &player->journal;
    if (!journal->changed) return;
    journal->changed = false;
    int64_t tick = journal->changed_from;
    if (tick < player->head.tick) player->head.exact = false;
    if (tick <= player->scout.tick) playhead_free(&player->scout);
    history_forget_from(&player->history, tick);
    trace_forget_after(&player->trace, tick);
}

bool player_history_serves(const Player *player) {
    return player->load == LOAD_ON_SHOW && !*player->hidden.message;
}

void player_offer(Player *player, const Playhead *head, int64_t focus) {
    player_sync_history(player);
    // A frame may leave something behind, and only a live player checks for that.
    if (!head->exact || *player->hidden.message || (!player->live && scene_has_drawn(head->scene)))
        return;
    history_offer(&player->history, head, focus);
    if (checkpoint_obstacle(head->scene)) fall_back(player, checkpoint_obstacle(head->scene));
}

bool player_step(Player *player, Playhead *head, int64_t focus, Failure *failure) {
    player_offer(player, head, focus);
    double began_s = clock_seconds();
    bool ok = player->live && head == &player->head
                  ? rollback_step(&player->rollback, head, &player->journal, failure)
                  : playhead_step(head, &player->journal, failure);
    history_note_tick(&player->history, clock_seconds() - began_s);
    player->counts.ticks++;
    if (!ok || !player->live || player_replay_difference(player)) return ok;
    if (!head->exact) {
        trace_follow(&player->trace, head);
    } else if (trace_contradicts(&player->trace, head)) {
        error_set(&player->difference,
                  "the replay differs from the run by tick %" PRId64 ": the run went through a "
                  "save, which changes the code and starts locals and coroutines again",
                  head->tick);
        trace_free(&player->trace);
    }
    return true;
}

bool player_audit_is_due(const Player *player, const Playhead *head) {
    return player->live && head->exact && !head->broken && !*player->hidden.message &&
           head->tick >= player->next_audit;
}

bool player_audit(Player *player, Playhead *head) {
    if (!player_audit_is_due(player, head)) return true;
    player->next_audit = head->tick + head->tick / 8 + TICKS_PER_SECOND / 4;
    Error finding;
    if (!audit_finds_hidden_state(head, &finding)) return !head->broken;
    fall_back(player, finding.message);
    return false;
}

// Refilling

void player_pin(Player *player, int64_t tick) {
    player->history.has_pin = tick >= 0;
    player->history.pin = tick;
}

// Input may yet come at the run's last tick, which would undo a scout that stood there.
static int64_t scout_goal(const Player *player) {
    int64_t end = player->journal.end;
    return end == 0 || trace_has(&player->trace, end) ? end : end - 1;
}

static bool scout_is_wanted(const Player *player) {
    bool of_use = !*player->hidden.message || player->trace.count;
    return !player->head.exact && !player->scout_failed && of_use &&
           !player->head.settings.access.trust &&
           (double)gfx_memory() < limit_get(LIMIT_GPU_MEMORY) / 3 &&
           (!player->scout.scene || player->scout.tick < scout_goal(player));
}

bool player_has_chores(const Player *player, bool paused) {
    if (!player->live || player->load != LOAD_ON_SHOW || player->seek != SEEK_NONE) return false;
    return scout_is_wanted(player) || (paused && player_audit_is_due(player, &player->head));
}

static bool start_scout(Player *player, Failure *failure) {
    const Moment *latest = history_before(&player->history, scout_goal(player));
    if (latest && checkpoint_scene(latest->checkpoint) != player->head.scene &&
        moment_resume(latest, &player->scout)) {
        playhead_set_quiet(&player->scout, true);
        return true;
    }
    Playhead model = player->head;
    model.exact = model.quiet = true;
    if (!playhead_start(&player->scout, &model, &player->journal, failure)) return false;
    player_offer(player, &player->scout, player->head.tick);
    return true;
}

void player_do_chores(Player *player, bool paused, double budget_s) {
    player_sync_history(player);
    if (!player_has_chores(player, paused)) return;
    double deadline_s = clock_seconds() + budget_s;
    Playhead *scout = &player->scout;
    if (player->head.exact) player_audit(player, &player->head);
    while (scout_is_wanted(player) && clock_seconds() < deadline_s && !interrupt_requested()) {
        Failure unused; // a seek will meet it too, and report it
        player->scout_failed = scout->scene
                                   ? !player_step(player, scout, player->head.tick, &unused)
                                   : !start_scout(player, &unused);
        if (scout->tick % TICKS_PER_WAIT == 0) gfx_finish();
        if (paused && !player->scout_failed && scout->tick == scout_goal(player))
            player_audit(player, scout);
        if (player->scout_failed || scout->broken) playhead_free(scout);
    }
}

SeekCounts player_seek_counts(const Player *player) {
    SeekCounts counts = player->counts;
    counts.checkpoints = player->history.count;
    counts.bytes = player->history.bytes;
    return counts;
}
