// The scenes that a test opens and drives.
#pragma once

#include "player/player.h"
#include "player/recording.h"
#include "test/test_case.h"

typedef struct {
    TestCase *test;
    Player *player; // NULL once closed
    double time;    // s, of the frame that it would draw

    // These belong to the object so that a raise leaks nothing.
    Overrides overrides, preset;
    Journal recording;
    Buffer state, state_before_draw;
} TestScene;

// Pushes a scene that has no player yet.
TestScene *test_scene_push(lua_State *L);
bool test_scene_is(lua_State *L, int index);

// Raises a scene's failure in the test.
int test_scene_raise(lua_State *L, const Failure *failure);
// Pushes a parameter's value as text. A file beside the calling test stands for its path.
const char *test_scene_push_value(lua_State *L, int index);

int l_test_scene_open(lua_State *L); // t:open, without the t
