#include "test/test_run.h"

#include "api/core/plain.h"
#include "base/memory.h"
#include "gfx/gfx.h"
#include "lua/library/vm_library.h"
#include "os/bundle.h"
#include "os/clock.h"
#include "scene/scene.h"
#include "test/test_host.h"

#include <stdlib.h>

static void load_file(lua_State *L, const TestDesc *desc, const char *path) {
    if (!desc->source) {
        vm_load_file(L, path);
        return;
    }
    vm_remember_path(L, path);
    const char *name = lua_pushfstring(L, "@%s", path);
    if (vm_compile(L, desc->source, desc->source_size, name) != LUA_OK) lua_error(L);
    lua_remove(L, -2);
}

static int run_case(lua_State *L) {
    TestCase *test = lua_touserdata(L, 1);
    vm_load_file(L, bundle_path("scripts/tools/test/case.lua").text);
    lua_call(L, 0, 1);
    test_host_push(L);
    lua_setfield(L, -2, "host");
    test_case_attach(L, test);

    DiskView *files = context_of(L)->files;
    Path path;
    Error err;
    disk_view_grant(files, test->desc.path);
    if (!disk_view_find(files, ".", test->desc.path, &path, &err)) luaL_error(L, "%s", err.message);
    test_case_push_tool(L, "run");
    test_case_push_tool(L, "host");
    load_file(L, &test->desc, path.text);
    lua_pushinteger(L, test->desc.index);
    lua_call(L, 3, 1);
    if (test->desc.index == 0) plain_pack(L, -1, "tests", &test->tests);
    return 0;
}

// A scene may read what its test may, and nothing more.
static const char **list_scene_folders(const Access *access, const char *test_folder) {
    size_t count = 0;
    while (access->folders && access->folders[count]) count++;
    const char **folders = memory_zeroed(count + 2, sizeof *folders);
    for (size_t i = 0; i < count; i++) folders[i] = access->folders[i];
    folders[count] = test_folder;
    return folders;
}

TestCase *test_run(const TestDesc *desc) {
    TestCase *test = memory_zeroed(1, sizeof *test);
    Path folder = path_folder(desc->path);
    test->desc = *desc;
    test->started_s = clock_seconds();
    test->scene_folders = list_scene_folders(&desc->settings.access, folder.text);

    Scene *scene = scene_create(&(SceneDesc){.path = desc->path, .settings = desc->settings});
    transcript_keep(&test->transcript);
    test->passed = scene_run_tool(scene, run_case, test, NULL, LIMIT_LOAD_TIME, &test->failure);
    FileChanges own = {0};
    file_changes_extend(&own, scene_context(scene)->files);
    test_case_note_inputs(test, &own);
    file_changes_free(&own);
    scene_destroy(scene);
    transcript_keep(NULL);
    free(test->scene_folders);
    test->scene_folders = NULL;

    // Checked after a failure too, or the error would count against the next test.
    Error err;
    gfx_finish();
    if (!gfx_check(&err) && test->passed) {
        test->passed = false;
        test->failure.error = err;
    }
    test->seconds = clock_seconds() - test->started_s;
    return test;
}
