#include "player/player.h"

#include "base/memory.h"
#include "cache/cache.h"
#include "gfx/output/present.h"
#include "os/clock.h"
#include "os/transcript.h"
#include "player/player_state.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void hold_throughout(Journal *journal, Overrides *overrides, const Overrides *more) {
    for (size_t i = 0; more && i < more->count; i++) {
        const Override *item = &more->items[i];
        if (!overrides_get(overrides, item->name)) overrides_set(overrides, item->name, item->text);
        if (journal) journal_forget_param(journal, item->name, -1);
    }
}

static Journal first_journal(const PlayerDesc *desc) {
    Journal journal = desc->recording ? journal_copy(desc->recording) : (Journal){0};
    if (!desc->recording || desc->seed_given) journal.seed = desc->settings.seed;
    if (!desc->recording || desc->quality_given) journal.quality = desc->settings.quality;
    if (!desc->recording || desc->size_given) {
        journal.width = desc->settings.width;
        journal.height = desc->settings.height;
        journal_forget_sizes(&journal, -1);
    }
    Overrides overrides = {0};
    hold_throughout(&journal, &overrides, desc->overrides);
    hold_throughout(&journal, &overrides, desc->preset);
    hold_throughout(NULL, &overrides, &journal.overrides);
    overrides_free(&journal.overrides);
    journal.overrides = overrides;
    return journal;
}

static void set_up(Player *player, const PlayerDesc *desc) {
    player->path = path_from(desc->path);
    player->journal = first_journal(desc);
    player->strict_overrides = desc->overrides ? desc->overrides->count : 0;
    const Journal *journal = &player->journal;
    player->head = (Playhead){
        .path = player->path.text,
        .cache = player->own_cache ? player->own_cache : desc->cache,
        .settings = {journal->width, journal->height, journal->seed, journal->quality,
                     desc->settings.access},
        .overrides = overrides_copy(&journal->overrides),
    };
    journal_last_size(journal, &player->width, &player->height);
}

static void end_run(Player *player) {
    player_stop_seeking(player);
    player_note_new_files(player);
    history_free(&player->history);
    trace_free(&player->trace);
    player->difference = (Error){0};
    player->has_gone_back = false;
    playhead_free(&player->head);
    journal_free(&player->journal);
}

Player *player_create(const PlayerDesc *desc) {
    Player *player = memory_zeroed(1, sizeof *player);
    player->live = desc->live;
    if (!desc->cache) player->own_cache = cache_create();
    set_up(player, desc);
    return player;
}

void player_reset(Player *player, const PlayerDesc *desc) {
    end_run(player);
    if (player->load == LOAD_ON_SHOW) player->load = LOAD_REJECTED;
    set_up(player, desc);
}

void player_destroy(Player *player) {
    if (!player) return;
    end_run(player);
    rollback_free(&player->rollback);
    if (player->own_cache) cache_destroy(player->own_cache);
    file_changes_free(&player->watch);
    texture_release(player->picture);
    texture_release(player->spare);
    texture_release(player->fitted);
    free(player);
}

void player_set_quality(Player *player, Quality quality) {
    player->journal.quality = player->head.settings.quality = quality;
}

Scene *player_scene(const Player *player) { return player->head.scene; }
const char *player_path(const Player *player) { return player->path.text; }
int64_t player_generation(const Player *player) { return player->generation; }
int64_t player_tick(const Player *player) { return player->head.tick; }
const Journal *player_journal(const Player *player) { return &player->journal; }
bool player_broken(const Player *player) { return player->head.broken; }
Texture *player_picture(const Player *player) { return player->picture; }
bool player_picture_is_stale(const Player *player) { return player->picture_is_stale; }

Settings player_settings(const Player *player) {
    Settings settings = player->head.settings;
    if (!player->live) {
        settings.width = player->width;
        settings.height = player->height;
    }
    return settings;
}

// Files

// A scene can read more files at any time.
static void watch_new_files(Player *player) {
    if (player->load == LOAD_ON_SHOW)
        file_changes_extend(&player->watch, scene_context(player->head.scene)->files);
}

bool player_files_changed(const Player *player) { return file_changes_changed(&player->watch); }
const FileChanges *player_watched(const Player *player) { return &player->watch; }
ChangeState player_poll_files(Player *player) {
    return file_changes_poll(&player->watch, clock_seconds());
}

// Drawing

static bool fit_screen(Texture **screen, int width, int height, Failure *failure) {
    const TextureDesc *desc = *screen ? texture_desc(*screen) : NULL;
    if (desc && desc->width == width && desc->height == height) return true;
    texture_release(*screen);
    *failure = (Failure){0};
    *screen = scene_create_screen(width, height, &failure->error);
    return *screen != NULL;
}

static bool draw(Player *player, const Playhead *head, Frame frame, Failure *failure) {
    Texture **screen = player->live ? &player->spare : &player->picture;
    if (!fit_screen(screen, head->settings.width, head->settings.height, failure)) return false;
    frame.screen = *screen;
    frame.orbit = player->has_view ? player->view : head->orbit;
    return scene_draw(head->scene, &frame, failure);
}

static void keep_picture(Player *player) {
    if (!player->live) return;
    Texture *fresh = player->spare;
    player->spare = player->picture;
    player->picture = fresh;
}

bool player_show(Player *player, const Playhead *head, Failure *failure) {
    if (!draw(player, head, (Frame){.time = (double)head->tick / TICKS_PER_SECOND}, failure))
        return false;
    keep_picture(player);
    return true;
}

Texture *player_draw(Player *player, Frame frame, Failure *failure) {
    bool ok = draw(player, &player->head, frame, failure);
    watch_new_files(player);
    player->picture_is_stale = false;
    if (!ok) return NULL;
    keep_picture(player);
    const Settings *drawn = &player->head.settings;
    if (player->live || (drawn->width == player->width && drawn->height == player->height))
        return player->picture;
    if (!fit_screen(&player->fitted, player->width, player->height, failure)) return NULL;
    return present_fit(player->fitted, player->picture, &failure->error) ? player->fitted : NULL;
}

// Replacing the scene

bool player_reject(Player *player, Playhead *candidate) {
    player_watch(player, candidate);
    playhead_free(candidate);
    return false;
}

static void note_progress(Player *player) {
    if (player->head.tick > player->journal.end) player->journal.end = player->head.tick;
    player_log_view(player);
}

void player_adopt(Player *player, Playhead *candidate, Carryover *safe, bool loaded) {
    playhead_free(&player->head);
    playhead_free(&player->scout);
    player->head = *candidate;
    *candidate = (Playhead){0};
    rollback_set(&player->rollback, safe, player->head.tick);
    player->generation++;
    if (loaded) player->counts.loads++;
    if (loaded && player->own_cache) cache_sweep(player->own_cache);
    player_watch(player, &player->head);
    player->picture_is_stale = !player->live;
    keep_picture(player);
    note_progress(player);
}

bool player_audition(Player *player, Playhead *candidate, Carryover **safe, Failure *failure) {
    *safe = NULL;
    if (!player->live) return true;
    *safe = scene_carry_over(candidate->scene, failure);
    Frame frame = {.time = (double)candidate->tick / TICKS_PER_SECOND};
    if (*safe && draw(player, candidate, frame, failure)) return true;
    carryover_destroy(*safe);
    *safe = NULL;
    return false;
}

static bool audition_and_adopt(Player *player, Playhead *candidate, Failure *failure) {
    Carryover *safe;
    if (!player_audition(player, candidate, &safe, failure))
        return player_reject(player, candidate);
    player_adopt(player, candidate, safe, true);
    return true;
}

static bool check_overrides(const Player *player, const Scene *scene, bool strict,
                            Failure *failure) {
    const Overrides *overrides = &player->journal.overrides;
    for (size_t i = 0; i < overrides->count; i++) {
        const Override *item = &overrides->items[i];
        Error err;
        const Param *param = params_find(&scene_context(scene)->params, item->name, &err);
        if (param && param_accepts(param, item->text, &err)) continue;
        if (strict && i < player->strict_overrides) return scene_check_overrides(scene, failure);
        transcript_warn("rainbox: warning: ignoring %s=%s: %s\n", item->name,
                        param_shown(item->text).text, err.message);
    }
    return true;
}

bool player_begin(Player *player, Playhead *candidate, Failure *failure) {
    bool strict = player->load == LOAD_NONE_YET;
    Playhead model = player->head;
    model.exact = player->live || player->has_gone_back; // most tests, and all videos, never do
    if (!playhead_start(candidate, &model, &player->journal, failure) ||
        (!player->head.scene && !check_overrides(player, candidate->scene, strict, failure)))
        return player_reject(player, candidate);
    player_offer(player, candidate, 0);
    return true;
}

bool player_start(Player *player, Failure *failure) {
    player_stop_seeking(player);
    player_sync_history(player);
    player_note_new_files(player);
    Playhead candidate;
    if (!player_begin(player, &candidate, failure) ||
        !audition_and_adopt(player, &candidate, failure)) {
        player_forget_history(player);
        return false;
    }
    trace_free(&player->trace);
    player->difference = (Error){0};
    return true;
}

bool player_restart(Player *player, Failure *failure) {
    player_stop_seeking(player);
    Journal old = player->journal;
    player->view = player_orbit(player);
    player->has_view = true;
    player->journal = (Journal){
        .width = player->head.settings.width,
        .height = player->head.settings.height,
        .seed = old.seed,
        .quality = old.quality,
        .overrides = overrides_copy(&player->head.overrides),
    };
    bool ok = player_start(player, failure);
    journal_free(ok ? &old : &player->journal);
    if (!ok) player->journal = old;
    return ok;
}

static bool try_tick(Player *player, const Carryover *from, Failure *failure) {
    Playhead trial;
    Carryover *after = NULL;
    if (playhead_resume(&trial, &player->head, from, true, failure) &&
        playhead_tick(&trial, failure))
        after = scene_carry_over(trial.scene, failure);
    if (!after) return player_reject(player, &trial);
    carryover_destroy(after);
    playhead_free(&trial);
    return true;
}

// The first half of a file often loads. Time would pass in it while the state stood still.
static bool check_whole(const Player *player, const Playhead *candidate, Failure *failure) {
    if (!playhead_is_idle(candidate) || playhead_is_idle(&player->head)) return true;
    *failure = (Failure){0};
    return error_set(&failure->error,
                     "%s:1: the scene no longer sets fx.update or fx.draw; is it half written?",
                     player->path.text);
}

static bool reload_from(Player *player, const Carryover *from, bool advance, Failure *failure) {
    Playhead candidate;
    if (!playhead_resume(&candidate, &player->head, from, false, failure) ||
        !check_whole(player, &candidate, failure) ||
        (advance && !playhead_step(&candidate, &player->journal, failure)))
        return player_reject(player, &candidate);
    if (!advance && !try_tick(player, from, failure)) {
        playhead_free(&candidate);
        return false;
    }
    if (!audition_and_adopt(player, &candidate, failure)) return false;
    player_sync_history(player);
    player_note_new_files(player);
    if (player->live) trace_note_save(&player->trace, &player->head);
    return true;
}

bool player_reload(Player *player, bool advance, Failure *failure) {
    player_stop_seeking(player);
    const Playhead *head = &player->head;
    if (!head->scene) return player_start(player, failure);
    // A draw may have written into kept textures since the last tick.
    Carryover *fresh = head->broken ? NULL : scene_carry_over(head->scene, failure);
    if (!fresh && !player->live) {
        player_aim(player, head->tick, true);
        return player_pursue(player, INFINITY, failure);
    }
    if (!fresh) rollback_fall_back(&player->rollback, &player->head);
    bool ok = reload_from(player, fresh ? fresh : player->rollback.carryover, advance, failure);
    carryover_destroy(fresh);
    return ok;
}

bool player_advance(Player *player, Failure *failure) {
    const Scene *before = player->head.scene;
    bool ok = player_step(player, &player->head, player->goal, failure);
    if (player->head.scene != before) player_watch(player, &player->head); // a resize reloaded it
    watch_new_files(player);
    if (ok) player->picture_is_stale = true;
    note_progress(player);
    return ok;
}
