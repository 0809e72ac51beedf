// Getting a player to a tick: by ticking on, from a checkpoint, or by a replay from the start.
#include "player/player.h"
#include "player/player_state.h"

#include "os/clock.h"
#include "os/interrupt.h"

#include <math.h>

// Going to a checkpoint ahead must save at least this many ticks.
enum { WORTH_A_JUMP = 30 };

static bool replaying(const Player *player) { return player->seek >= SEEK_BACK; }

static bool has_checkpoint_ahead(const Player *player, const Playhead *head) {
    const Moment *start = history_before(&player->history, player->goal);
    return start && start->place.tick >= head->tick + WORTH_A_JUMP && player_history_serves(player);
}

// Ticking on from a run that a save has changed, or from a frame, need not give what a replay does.
static bool may_jump_ahead(const Player *player) {
    const Playhead *head = &player->head;
    if (!head->exact || (player->live ? scene_drew_into_kept : scene_has_drawn)(head->scene))
        return false;
    return has_checkpoint_ahead(player, head);
}

// The scene on show may have been lent to it.
static void drop_replay(Player *player) {
    playhead_free(&player->replay);
    if (player->undo_jump.checkpoint) moment_return(&player->undo_jump, &player->head);
    moment_free(&player->undo_jump);
}

void player_aim(Player *player, int64_t tick, bool replay) {
    const Playhead *head = &player->head;
    player_sync_history(player);
    player->goal = tick < 0 ? 0 : tick;
    if (replay) {
        drop_replay(player);
        player_note_new_files(player);
        trace_free(&player->trace); // the user has asked for another past
    }
    if (player->seek < SEEK_REPLAY) {
        if (replay || !head->scene || head->broken)
            player->seek = SEEK_REPLAY;
        else if (player->goal < head->tick || may_jump_ahead(player))
            player->seek = SEEK_BACK;
        else
            player->seek = SEEK_FORWARD;
    }
    if (player->goal < head->tick) player_note_going_back(player);
    if (player->seek == SEEK_FORWARD) drop_replay(player);
    if (player->replay.tick > player->goal || has_checkpoint_ahead(player, &player->replay))
        playhead_free(&player->replay);
}

bool player_seeking(const Player *player, int64_t *reached, int64_t *goal) {
    if (reached) *reached = replaying(player) ? player->replay.tick : player->head.tick;
    if (goal) *goal = player->goal;
    return player->seek != SEEK_NONE;
}

void player_stop_seeking(Player *player) {
    drop_replay(player);
    if (player->seek == SEEK_REWRITE) {
        journal_free(&player->journal);
        player->journal = player->undo;
        player->undo = (Journal){0};
        player_forget_history(player);
    }
    player->seek = SEEK_NONE;
}

static bool files_changed(const Scene *scene) {
    FileChanges files = {0};
    file_changes_extend(&files, scene_context(scene)->files);
    bool changed = file_changes_changed(&files);
    file_changes_free(&files);
    return changed;
}

static bool jump(Player *player) {
    Playhead *head = &player->head;
    const Moment *start = history_before(&player->history, player->goal);
    if (!start || !player_history_serves(player)) return false;
    const Scene *scene = checkpoint_scene(start->checkpoint);
    if (files_changed(scene)) return false;
    bool lends = scene == head->scene && !head->broken && !player->undo_jump.checkpoint;
    if (lends && !moment_take(&player->undo_jump, head, CHECKPOINT_WHOLE)) return false;
    if (!moment_resume(start, &player->replay)) return false;
    playhead_set_quiet(&player->replay, false);
    player->counts.jumps++;
    return true;
}

static bool set_out(Player *player, Failure *failure) {
    playhead_free(&player->scout);
    player->shown_early = false;
    player->jumped = jump(player);
    if (player->jumped) return true;
    drop_replay(player);
    if (player->load != LOAD_ON_SHOW || player_files_changed(player)) player_note_new_files(player);
    return player_begin(player, &player->replay, failure);
}

// What lies ahead is the scene on show's to fail at, so that time stops just before the error.
static bool fail_replay(Player *player) {
    if (player->seek != SEEK_BACK || player->goal < player->head.tick)
        return player_reject(player, &player->replay);
    drop_replay(player);
    player->seek = SEEK_FORWARD;
    return true;
}

// A checkpoint of a scene that had drawn is trusted only once its first frame has been checked.
static bool stands_checking(Player *player) {
    if (!player->jumped) return true;
    if (checkpoint_confirm_frame(player->replay.scene))
        return player_audit(player, &player->replay);
    history_forget_unsound(&player->history);
    return false;
}

static bool arrive(Player *player, Failure *failure) {
    Playhead *replay = &player->replay;
    Carryover *safe;
    if (!player_audition(player, replay, &safe, failure)) return fail_replay(player);
    if (!stands_checking(player)) {
        carryover_destroy(safe);
        playhead_free(replay);
        return true;
    }
    moment_free(&player->undo_jump);
    player_adopt(player, replay, safe, !player->jumped);
    journal_free(&player->undo);
    player->seek = SEEK_FORWARD; // with nowhere left to go
    return true;
}

// Does the least that brings the goal nearer.
static bool pursue_once(Player *player, Failure *failure) {
    Playhead *replay = &player->replay;
    if (!replaying(player))
        return player->head.tick == player->goal || player_advance(player, failure);
    if (!replay->scene) return set_out(player, failure);
    if (replay->tick == player->goal) return arrive(player, failure);
    return player_step(player, replay, player->goal, failure) || fail_replay(player);
}

// An audit takes several frames' time, and the user need not wait for it to see the first.
static bool show_early(Player *player) {
    const Playhead *replay = &player->replay;
    if (!replay->scene || replay->tick != player->goal || player->shown_early ||
        !player_audit_is_due(player, replay))
        return false;
    player->shown_early = true;
    return player_preview(player);
}

bool player_pursue(Player *player, double budget_s, Failure *failure) {
    double deadline_s = clock_seconds() + budget_s;
    while (player->seek != SEEK_NONE) {
        if (isfinite(budget_s) && show_early(player)) break;
        bool ok = !interrupt_requested();
        if (!ok) *failure = (Failure){.error = {"interrupted"}};
        ok = ok && pursue_once(player, failure);
        if (!ok || (!replaying(player) && player->head.tick == player->goal))
            player_stop_seeking(player);
        if (!ok) return false;
        if (clock_seconds() >= deadline_s) break;
    }
    return true;
}

bool player_seek(Player *player, int64_t tick, Failure *failure) {
    player_aim(player, tick, false);
    return player_pursue(player, INFINITY, failure);
}

bool player_preview(Player *player) {
    Playhead *head = replaying(player) ? &player->replay : &player->head;
    if (!player->live || !head->scene || (replaying(player) && !player->jumped)) return false;
    Moment before;
    bool returns = head == &player->replay || head->exact;
    if (returns && !moment_take(&before, head, CHECKPOINT_WHOLE)) return false;
    Failure unused; // if it matters, the frame at the goal fails too
    bool drawn = player_show(player, head, &unused);
    player->picture_is_stale = true;
    if (!returns) return drawn;
    moment_return(&before, head);
    moment_free(&before);
    if (player->replay.broken) playhead_free(&player->replay);
    return drawn;
}
