// Writes the run up to now as a recording, a test and its snapshot. The snapshot comes from a
// replay of the current files, as the test's picture will, and not from the window.
#pragma once

#include "player/player.h"

typedef struct TestWriter TestWriter;
typedef enum { TEST_UNDER_WAY, TEST_WRITTEN, TEST_FAILED } TestProgress;

TestWriter *test_writer_create(const Player *player);
void test_writer_destroy(TestWriter *writer); // takes NULL
TestProgress test_writer_continue(TestWriter *writer, double budget_s, Path *written,
                                  Failure *failure);
const Player *test_writer_player(const TestWriter *writer); // to follow its replay
