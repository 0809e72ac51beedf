// The files that a window writes on request. Each takes a numbered name that is still free.
#pragma once

#include "scene/player.h"

// Where presets and tests go: the scene's folder, or the working directory for a bundled scene.
Path keepsake_folder(const Player *player);
Path keepsake_stem(const Player *player); // "pond" for pond.lua and for pond/main.lua

bool keepsake_screenshot(const Player *player, Path *written, Error *err);
bool keepsake_preset(const Player *player, Path *written, Error *err);

// Writes the run up to now as a recording, a test and its snapshot. The snapshot comes from a
// replay of the current files, as the test's picture will, and not from the window.
typedef struct TestWriter TestWriter;
typedef enum { TEST_UNDER_WAY, TEST_WRITTEN, TEST_FAILED } TestProgress;

TestWriter *test_writer_create(const Player *player);
void test_writer_destroy(TestWriter *writer); // takes NULL
TestProgress test_writer_continue(TestWriter *writer, double budget_s, Path *written,
                                  Failure *failure);
const Player *test_writer_player(const TestWriter *writer); // to follow its replay
