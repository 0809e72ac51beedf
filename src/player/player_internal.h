// For player.c and player_changes.c alone.
#pragma once

#include "player/player.h"
#include "player/rollback.h"

struct Player {
    Path path;
    Journal journal;
    Playhead head;     // on show
    Rollback rollback; // of a live player
    int64_t generation;
    size_t strict_overrides; // how many of the journal's first overrides the scene must accept
    bool live, owns_cache, started;

    bool seeking, must_replay, has_undo;
    int64_t goal;
    Playhead replay; // on its way to the goal, or empty
    Journal undo;    // the journal before the changes that the replay is to show

    FileChanges watch;
    bool watching_head; // or else the files of a load that failed

    bool has_view, picture_is_stale;
    Orbit view;
    Texture *picture, *spare; // a live player draws into the spare, and swaps on success
    Texture *fitted;          // for a recording that changes size
    int width, height;        // of the pictures of a player that is not live
};

// Logs the view, if the run is at its end and the journal's orbit differs.
void player_log_view(Player *player);
// Has the watch follow the files of the scene on show, or of one that failed.
void player_watch(Player *player, const Playhead *head);
