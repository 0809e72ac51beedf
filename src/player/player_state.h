// What the files behind player/player.h share: the player, and the states that it can be in.
#pragma once

#include "player/file_changes.h"
#include "player/history.h"
#include "player/player.h"
#include "player/rollback.h"
#include "player/trace.h"

// Any seek ends in SEEK_NONE: by reaching its goal, by failing, or by player_stop_seeking. A new
// goal may turn SEEK_FORWARD and SEEK_BACK into each other; otherwise a seek only moves down this
// list. From SEEK_BACK on, a second playhead runs from a checkpoint or from tick 0, and takes
// over once it arrives.
typedef enum {
    SEEK_NONE,
    SEEK_FORWARD, // the scene on show ticks on
    SEEK_BACK,    // or far ahead, by way of a checkpoint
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

    int64_t goal;
    Playhead replay;  // on its way to the goal, or empty
    Journal undo;     // in SEEK_REWRITE, the journal as it was
    Moment undo_jump; // the head as it was, while the replay has its scene
    SeekState seek;
    bool jumped;      // the latest replay set out from a checkpoint
    bool shown_early; // ... and its last frame is on show, though it has yet to be audited

    bool has_gone_back, scout_failed;
    History history;
    Playhead scout;       // replays in idle time for the checkpoints, while the head is not exact
    int64_t next_audit;   // a tick
    Error hidden;         // why there are no checkpoints until the next save, or empty
    uint64_t hidden_said; // a hash of the latest such warning
    Error budget_warning; // yet to be given, or empty
    bool budget_said;
    Trace trace;
    Error difference; // between the run and its replay, or empty
    SeekCounts counts;

    FileChanges watch;
    LoadState load;

    bool has_view; // the user has set an orbit, which wins over the journal's
    bool picture_is_stale;
    Orbit view;
    Texture *picture, *spare; // a live player draws into the spare, and swaps on success
    Texture *fitted;          // for a recording that changes size
    int width, height;        // of the pictures of a player that is not live
} Player;

void player_log(Player *player, Event event); // at the current tick, and applies it
// Logs the view, if the run is at its end and the journal's orbit differs.
void player_log_view(Player *player);
// Has the watch follow the files of the scene on show, or of one that failed.
void player_watch(Player *player, const Playhead *head);

// player.c

bool player_begin(Player *player, Playhead *candidate, Failure *failure); // loads it at tick 0
// In a live player, a candidate must give a carryover and draw a frame, which goes to the spare.
bool player_audition(Player *player, Playhead *candidate, Carryover **safe, Failure *failure);
// Takes the carryover, which may be NULL. `loaded` is false for a scene from a checkpoint.
void player_adopt(Player *player, Playhead *candidate, Carryover *safe, bool loaded);
bool player_reject(Player *player, Playhead *candidate); // frees it, and returns false
bool player_advance(Player *player, Failure *failure);   // the head, by one tick
bool player_show(Player *player, const Playhead *head, Failure *failure); // as the picture

// player_history.c

void player_sync_history(Player *player);    // with what has changed in the journal
void player_forget_history(Player *player);  // the head is no longer what a replay gives
void player_note_new_files(Player *player);  // the same, and they deserve a new audit
void player_note_going_back(Player *player); // the time to say why that will be slow
bool player_history_serves(const Player *player);
void player_offer(Player *player, const Playhead *head, int64_t focus); // as history_offer
// Runs any playhead's next tick, and keeps the history and the trace.
bool player_step(Player *player, Playhead *head, int64_t focus, Failure *failure);
bool player_audit_is_due(const Player *player, const Playhead *head);
// Looks for hidden state, if that is due. False if it found some, or broke the playhead.
bool player_audit(Player *player, Playhead *head);
