// One test, and all that comes of it.
#pragma once

#include "api/core/context.h"
#include "lua/vm.h"
#include "os/transcript.h"
#include "player/file_changes.h"
#include "test/snapshot.h"

typedef struct {
    const char *path;
    const char *source; // runs in place of the file's text, unless it is NULL
    size_t source_size;
    int index;         // among the file's tests, from 1; 0 only lists them
    Settings settings; // the test's own, and the defaults of its scenes
    bool update;
    const char *const *settled; // snapshots that `update` leaves alone; ends with NULL
    struct Cache *cache;
} TestDesc;

typedef struct {
    char *name, *expected, *actual, *heat; // as in Snapshot
    SnapshotOutcome outcome;
    Motion motion; // has no frames if it is a single picture
    MotionVerdict frames;
} TestSnapshot;

// All that comes of a test is kept outside its state, which may have run out of memory.
typedef struct {
    TestDesc desc;
    bool passed;
    Failure failure;
    char *skipped; // the reason, or NULL
    Transcript transcript;
    double started_s, seconds;
    Buffer tests; // of a listing, as plain data

    TestSnapshot *snapshots;
    size_t snapshot_count, snapshot_capacity;
    FileChanges inputs; // the files that it and its scenes read or missed

    const char **scene_folders; // that its scenes may read
    int open_scenes;
} TestCase;

void test_case_destroy(TestCase *test); // takes NULL

// For the bindings inside the test's state.
void test_case_attach(lua_State *L, TestCase *test); // takes case.lua's table from the stack
TestCase *test_case_of(lua_State *L);
void test_case_note_inputs(TestCase *test, const FileChanges *watch);
void test_case_push_where(lua_State *L); // "file:line: " of the test's running code, or ""
// Raises a message that starts with the test's own file and line.
int test_case_raise(lua_State *L, const char *format, ...) PRINTF_LIKE(2);
// Raises on a GL error, and once the test has taken too long.
void test_case_check_health(lua_State *L);
// Pushes a function of case.lua, or its "host".
void test_case_push_tool(lua_State *L, const char *name);
