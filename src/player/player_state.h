// What the files behind player/player.h share: the player, and the states that it can be in.
#pragma once

#include "player/file_changes.h"
#include "player/rollback.h"

// Any seek ends in SEEK_NONE: by reaching its goal, by failing, or by player_stop_seeking. A new
// goal may turn SEEK_FORWARD and SEEK_BACK into each other; otherwise a seek only moves down this
// list. From SEEK_BACK on, a second playhead runs from tick 0 and takes over once it arrives.
typedef enum {
    SEEK_NONE,
    SEEK_FORWARD, // the scene on show ticks on
    SEEK_BACK,
    SEEK_REPLAY,  // wherever the goal is: the files are new, or the scene on show cannot tick
    SEEK_REWRITE, // a replay of a changed journal; unless it arrives, the change is undone
} SeekState;

// What became of the latest load, which decides whose files are watched.
typedef enum {
    LOAD_NONE_YET, // so an override that the scene does not accept is bad usage
    LOAD_ON_SHOW,
    LOAD_REJECTED, // the scene before it, if any, stays on show
} LoadState;

typedef struct Player {
    Path path;
    bool live;               // as in PlayerDesc; never changes
    struct Cache *own_cache; // NULL if the caller shares one
    Journal journal;
    size_t strict_overrides; // how many of the journal's first overrides the scene must accept
    Playhead head;           // on show
    Rollback rollback;       // of a live player
    int64_t generation;

    SeekState seek;
    int64_t goal;
    Playhead replay; // on its way to the goal, or empty
    Journal undo;    // in SEEK_REWRITE, the journal as it was

    LoadState load;
    FileChanges watch;

    bool has_view; // the user has set an orbit, which wins over the journal's
    Orbit view;
    bool picture_is_stale;
    Texture *picture, *spare; // a live player draws into the spare, and swaps on success
    Texture *fitted;          // for a recording that changes size
    int width, height;        // of the pictures of a player that is not live
} Player;

void player_log(Player *player, Event event); // at the current tick, and applies it
// Logs the view, if the run is at its end and the journal's orbit differs.
void player_log_view(Player *player);
// Has the watch follow the files of the scene on show, or of one that failed.
void player_watch(Player *player, const Playhead *head);
