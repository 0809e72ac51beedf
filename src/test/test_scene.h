// The scenes that a test opens and drives.
#pragma once

#include "player/player.h"
#include "player/recording.h"
#include "test/test_case.h"
#include "test/test_passes.h"

typedef struct {
    TestCase *test;
    Player *player; // NULL once closed
    double time;    // s, of the frame that it would draw

    // These belong to the object so that a raise leaks nothing.
    Overrides overrides, preset;
    Journal recording;
    TestPasses updated, drawn;
    bool updated_is_stale;
    Buffer state, state_before_draw;
} TestScene;

// Pushes a scene that has no player yet.
TestScene *test_scene_push(lua_State *L);
bool test_scene_is(lua_State *L, int index);

// These three work on the open scene at index 1, or raise.
TestScene *test_scene_check(lua_State *L);
void test_scene_seek(lua_State *L, double seconds);
const Image *test_scene_push_image(lua_State *L);

// Raises a scene's failure in the test.
int test_scene_raise(lua_State *L, const Failure *failure);
// Pushes a parameter's value as text. A file beside the calling test stands for its path.
const char *test_scene_push_value(lua_State *L, int index);

int l_test_scene_open(lua_State *L); // t:open, without the t
