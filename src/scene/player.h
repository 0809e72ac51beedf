// A run of a scene through time: its input and changes so far, across reloads and seeks.
#pragma once

#include "scene/scene.h"

typedef struct Player Player;

typedef struct {
    const char *path; // from source_locate
    Settings settings;
    const Overrides *overrides; // may be NULL
} PlayerDesc;

Player *player_create(const PlayerDesc *desc); // runs nothing yet
void player_destroy(Player *player);           // takes NULL

// Loads the scene at tick 0. An override that the scene does not accept is bad usage.
bool player_start(Player *player, Failure *failure);
Scene *player_scene(const Player *player); // NULL until a load succeeds

// Runs ticks, or restarts and replays, until the scene is at `tick`. Fails on Ctrl-C.
bool player_seek(Player *player, int64_t tick, Failure *failure);

// Input for the next tick. A key stays as set until it is set again.
void player_key(Player *player, int key, bool down);
void player_mouse(Player *player, double x, double y);
void player_wheel(Player *player, double notches);
// Replays if the scene read that parameter while loading. NULL text restores the default.
bool player_set_param(Player *player, const char *name, const char *text, Failure *failure);

// Draws without ticking, and returns the picture, which lasts until the next draw. The player
// fills in the frame's screen and orbit.
Texture *player_draw(Player *player, Frame frame, Failure *failure);

// Whether a file that the scene read, or missed, has changed since.
bool player_files_changed(const Player *player);
