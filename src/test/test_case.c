#include "test/test_case.h"

#include "base/memory.h"
#include "gfx/gfx.h"
#include "os/bundle.h"
#include "os/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Their addresses are keys in the registry.
static const char CASE_KEY, TOOL_KEY;

void test_case_attach(lua_State *L, TestCase *test) {
    lua_rawsetp(L, LUA_REGISTRYINDEX, &TOOL_KEY);
    lua_pushlightuserdata(L, test);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &CASE_KEY);
}

TestCase *test_case_of(lua_State *L) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &CASE_KEY);
    TestCase *test = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return test;
}

void test_case_push_tool(lua_State *L, const char *name) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, &TOOL_KEY);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

void test_case_push_where(lua_State *L) {
    Caller caller = context_caller(L);
    if (caller.file && !bundle_is_library(caller.file))
        lua_pushfstring(L, "%s:%d: ", caller.file, caller.line);
    else
        lua_pushliteral(L, "");
}

int test_case_raise(lua_State *L, const char *format, ...) {
    Error err;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err.message, sizeof err.message, format, arguments);
    va_end(arguments);
    test_case_push_where(L);
    lua_pushstring(L, err.message);
    lua_concat(L, 2);
    return lua_error(L);
}

void test_case_check_health(lua_State *L) {
    double seconds = clock_seconds() - test_case_of(L)->started_s;
    Error err;
    if (!gfx_check(&err) || !limit_check(LIMIT_TEST_TIME, seconds, "the test's time", &err))
        test_case_raise(L, "%s", err.message);
}

static bool has_input(const FileChanges *inputs, const char *path) {
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->items[i].path, path) == 0) return true;
    return false;
}

void test_case_note_inputs(TestCase *test, const FileChanges *watch) {
    FileChanges *inputs = &test->inputs;
    inputs->stale |= watch->stale;
    for (size_t i = 0; i < watch->count; i++) {
        const Watched *item = &watch->items[i];
        if (has_input(inputs, item->path)) continue;
        inputs->items = memory_grow(inputs->items, inputs->count, &inputs->capacity, sizeof *item);
        inputs->items[inputs->count++] = (Watched){memory_copy_text(item->path), item->stamp};
    }
}

void test_case_destroy(TestCase *test) {
    if (!test) return;
    for (size_t i = 0; i < test->snapshot_count; i++) {
        free(test->snapshots[i].name);
        free(test->snapshots[i].expected);
        free(test->snapshots[i].actual);
        free(test->snapshots[i].heat);
    }
    free(test->snapshots);
    free(test->skipped);
    transcript_free(&test->transcript);
    file_changes_free(&test->inputs);
    buffer_free(&test->tests);
    free(test);
}
