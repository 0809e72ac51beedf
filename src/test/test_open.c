#include "api/core/options.h"
#include "api/math/vector.h"
#include "os/bundle.h"
#include "scene/locate.h"
#include "test/test_scene.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

enum { MOST_OPEN_SCENES = 64, COLLECT_EVERY = 8 };

static Path caller_folder(lua_State *L) {
    Caller caller = context_caller(L);
    bool known = caller.file && !bundle_is_library(caller.file);
    return path_folder(known ? caller.file : test_case_of(L)->desc.path);
}

static Path check_file(lua_State *L, const char *folder, const char *name) {
    Path path;
    Error err;
    if (!disk_view_find(context_of(L)->files, folder, name, &path, &err))
        test_case_raise(L, "t:open: %s", err.message);
    return path;
}

const char *test_scene_push_value(lua_State *L, int index) {
    bool is_string = lua_type(L, index) == LUA_TSTRING;
    const char *text = param_push_text(L, index);
    if (!is_string || !*path_extension(text)) return text;
    Path beside = path_join(caller_folder(L).text, text);
    Error ignored;
    if (disk_view_try(context_of(L)->files, beside.text, &ignored) != PLACE_FOUND) return text;
    lua_pop(L, 1);
    return lua_pushstring(L, beside.text);
}

static Path check_scene(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING)
        test_case_raise(L, "t:open needs a scene's path or name, got %s", luaL_typename(L, 1));
    const char *name = lua_tostring(L, 1);
    Path folder = caller_folder(L), path;
    Error err, ignored;
    if (locate_scene(name, folder.text, &path, &err)) return check_file(L, ".", path.text);
    // So that --watch notices the scene's arrival.
    disk_view_try(context_of(L)->files, path_join(folder.text, name).text, &ignored);
    test_case_raise(L, "t:open: %s", err.message);
    return path;
}

static bool read_size(const Options *options, Settings *settings) {
    double size[2];
    if (!options_vector(options, "size", 2, size)) return false;
    for (int i = 0; i < 2; i++) {
        Error err;
        if (!(size[i] >= 1) || size[i] != floor(size[i]))
            test_case_raise(options->L, "t:open: option 'size' must be whole pixels, got %g",
                            size[i]);
        if (!limit_check(LIMIT_IMAGE_SIDE, size[i], "t:open: the size", &err))
            test_case_raise(options->L, "%s", err.message);
    }
    settings->width = (int)size[0];
    settings->height = (int)size[1];
    return true;
}

static bool read_seed(const Options *options, Settings *settings) {
    if (!options_push(options, "seed")) return false;
    int whole = 0;
    if (lua_type(options->L, -1) == LUA_TNUMBER)
        settings->seed = lua_tointegerx(options->L, -1, &whole);
    if (!whole) options_fail(options, "seed", "a whole number");
    lua_pop(options->L, 1);
    return true;
}

static void read_overrides(const Options *options, Overrides *overrides) {
    lua_State *L = options->L;
    if (!options_push(options, "set")) return;
    if (!lua_istable(L, -1)) options_fail(options, "set", "a table of values by name");
    int table = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
        if (lua_type(L, table + 1) != LUA_TSTRING)
            test_case_raise(L, "t:open: option 'set' must be a table of values by name");
        overrides_set(overrides, lua_tostring(L, table + 1), test_scene_push_value(L, table + 2));
    }
    lua_pop(L, 1);
}

static void read_files(const Options *options, TestScene *scene, PlayerDesc *desc) {
    lua_State *L = options->L;
    const char *preset = options_string(options, "preset", NULL);
    const char *replay = options_string(options, "replay", NULL);
    Path folder = caller_folder(L);
    Error err;
    if ((preset && !preset_load(check_file(L, folder.text, preset).text, &scene->preset, &err)) ||
        (replay &&
         !recording_load(check_file(L, folder.text, replay).text, &scene->recording, &err)))
        test_case_raise(L, "t:open: %s", err.message);
    desc->preset = preset ? &scene->preset : NULL;
    desc->recording = replay ? &scene->recording : NULL;
}

// The collector cannot see what another Lua state weighs.
static void make_room(lua_State *L, const TestCase *test) {
    if (test->open_scenes > 0 && test->open_scenes % COLLECT_EVERY == 0) lua_gc(L, LUA_GCCOLLECT);
    if (test->open_scenes >= MOST_OPEN_SCENES)
        test_case_raise(L, "t:open: %d scenes are open already; scene:close() ends one",
                        MOST_OPEN_SCENES);
}

int l_test_scene_open(lua_State *L) {
    static const char *const keys[] = {"size", "seed", "quality", "set", "preset", "replay", NULL};
    TestCase *test = test_case_of(L);
    lua_settop(L, 2);
    Options options = options_check(L, 2, "t:open", keys);
    Path path = check_scene(L);
    make_room(L, test);
    TestScene *scene = test_scene_push(L);

    PlayerDesc desc = {
        .path = path.text,
        .settings = test->desc.settings,
        .overrides = &scene->overrides,
        .quality_given = options_has(&options, "quality"),
        .cache = test->desc.cache,
    };
    desc.size_given = read_size(&options, &desc.settings);
    desc.seed_given = read_seed(&options, &desc.settings);
    desc.settings.quality = options_enum(&options, "quality", QUALITY_NAMES, desc.settings.quality);
    desc.settings.access.folders = test->scene_folders;
    desc.settings.access.confined = true;
    read_overrides(&options, &scene->overrides);
    read_files(&options, scene, &desc);

    scene->player = player_create(&desc);
    test->open_scenes++;
    Failure failure;
    if (!player_start(scene->player, &failure)) return test_scene_raise(L, &failure);
    test_case_check_health(L);
    return 1;
}
