// For player.c and player_changes.c alone.
#pragma once

#include "scene/player.h"
#include "scene/safety.h"

struct Player {
    Path path;
    Journal journal;
    Playhead head; // on show
    Safety safety; // of a live player
    int64_t generation;
    bool live, owns_cache, started;
    size_t strict_overrides; // how many of the journal's first overrides the scene must accept

    bool seeking, must_replay;
    int64_t goal;
    Playhead replay; // on its way to the goal, or empty
    Journal undo;    // the journal before the changes that the replay is to show
    bool has_undo;

    Watch watch;
    bool watching_head; // or else the files of a load that failed

    Orbit view;
    bool has_view;
    Texture *picture, *spare; // a live player draws into the spare, and swaps on success
    Texture *fitted;          // for a recording that changes size
    int width, height;        // of the pictures of a player that is not live
    bool picture_is_stale;
};

// Logs an event at the current tick, and applies it.
void player_log(Player *player, Event event);
// Logs the view, if the run is at its end and the journal's orbit differs.
void player_log_view(Player *player);
// Has the watch follow the files of the scene on show, or of one that failed.
void player_watch(Player *player, const Playhead *head);
