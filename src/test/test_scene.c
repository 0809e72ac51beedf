#include "test/test_scene.h"

#include "api/core/plain.h"
#include "api/gfx/image.h"
#include "api/gfx/texture.h"
#include "api/math/vector.h"
#include "api/sound/sound.h"
#include "base/suggest.h"
#include "gfx/gfx.h"
#include "gfx/inspect/finite.h"
#include "lua/fields.h"
#include "lua/object.h"
#include "test/test_inspect.h"

#include <math.h>
#include <string.h>

static const double LATEST_S = 1e9;

static const ObjectType SCENE_TYPE;

static void release_scene(void *body) {
    TestScene *scene = body;
    if (scene->player) {
        test_case_note_inputs(scene->test, player_watched(scene->player));
        scene->test->open_scenes--;
    }
    test_passes_free(&scene->updated);
    test_passes_free(&scene->drawn);
    player_destroy(scene->player);
    overrides_free(&scene->overrides);
    overrides_free(&scene->preset);
    journal_free(&scene->recording);
    buffer_free(&scene->state);
    buffer_free(&scene->state_before_draw);
    *scene = (TestScene){0};
}

TestScene *test_scene_push(lua_State *L) {
    TestScene *scene = object_new(L, &SCENE_TYPE, sizeof *scene, 0);
    scene->test = test_case_of(L);
    return scene;
}

bool test_scene_is(lua_State *L, int index) { return object_test(L, index, &SCENE_TYPE) != NULL; }

TestScene *test_scene_check(lua_State *L) {
    TestScene *scene = object_check(L, 1, &SCENE_TYPE);
    if (!scene->player || !player_scene(scene->player)) test_case_raise(L, "the scene is closed");
    return scene;
}

int test_scene_raise(lua_State *L, const Failure *failure) {
    if (failure->usage) return test_case_raise(L, "%s", failure->error.message);
    lua_pushstring(L, failure->error.message);
    size_t length = strcspn(failure->traceback, "\n");
    if (failure->traceback[length] && failure->traceback[length + 1]) { // one frame adds nothing
        lua_pushliteral(L, "\n    ");
        lua_pushlstring(L, failure->traceback, strlen(failure->traceback) - 1);
        luaL_gsub(L, lua_tostring(L, -1), "\n", "\n    ");
        lua_remove(L, -2);
        lua_concat(L, 3);
    }
    return lua_error(L);
}

// Records the passes of the last update on the way.
static bool seek(TestScene *scene, int64_t tick, Failure *failure) {
    if (tick == player_tick(scene->player)) return player_seek(scene->player, tick, failure);
    test_passes_free(&scene->updated);
    scene->updated_is_stale = false;
    if (tick == 0) return player_seek(scene->player, 0, failure);
    if (!player_seek(scene->player, tick - 1, failure)) return false;
    test_passes_begin();
    bool ok = player_seek(scene->player, tick, failure);
    test_passes_end(&scene->updated);
    return ok;
}

// In slices, so that the test's time limit also ends one very long step.
static void go_to(lua_State *L, int64_t tick, double time) {
    for (;;) {
        TestScene *scene = test_scene_check(L);
        int64_t slice_end = player_tick(scene->player) + TICKS_PER_SECOND;
        Failure failure;
        bool ok = seek(scene, tick < slice_end ? tick : slice_end, &failure);
        scene->time = (double)player_tick(scene->player) / TICKS_PER_SECOND;
        if (!ok) test_scene_raise(L, &failure);
        test_case_check_health(L);
        if (tick > slice_end) continue;
        scene->time = time;
        return;
    }
}

static int l_scene_step(lua_State *L) {
    TestScene *scene = test_scene_check(L);
    lua_Integer ticks = luaL_optinteger(L, 2, 1);
    luaL_argcheck(L, ticks >= 0 && (double)ticks <= LATEST_S, 2, "ticks must be from 0 to 1e9");
    int64_t tick = player_tick(scene->player) + ticks;
    go_to(L, tick, (double)tick / TICKS_PER_SECOND);
    return 0;
}

void test_scene_seek(lua_State *L, double seconds) {
    go_to(L, scene_ticks_before(seconds), seconds);
}

static int l_scene_seek(lua_State *L) {
    test_scene_check(L);
    double seconds = luaL_checknumber(L, 2);
    luaL_argcheck(L, seconds >= 0 && seconds <= LATEST_S, 2, "seconds must be from 0 to 1e9");
    test_scene_seek(L, seconds);
    return 0;
}

static int l_scene_sound(lua_State *L) {
    int64_t tick = player_tick(test_scene_check(L)->player);
    double seconds = luaL_checknumber(L, 2);
    luaL_argcheck(L, seconds >= 1.0 / MIX_RATE && seconds <= LATEST_S, 2,
                  "seconds must be above 0, up to 1e9");
    Sound *sound = sound_push_new(L, llround(seconds * MIX_RATE), 2, MIX_RATE, "scene:sound");
    for (int64_t done = 0; done < sound->frames; done += TICK_FRAMES, tick++) {
        float mix[2 * TICK_FRAMES];
        voices_mix(&scene_context(player_scene(test_scene_check(L)->player))->voices, tick, mix);
        int64_t frames = sound->frames - done < TICK_FRAMES ? sound->frames - done : TICK_FRAMES;
        memcpy(sound->samples + 2 * done, mix, (size_t)sound_bytes(frames, 2));
        if (frames == TICK_FRAMES) go_to(L, tick + 1, (double)(tick + 1) / TICKS_PER_SECOND);
    }
    Error err;
    return sound_seal(sound, &err) ? 1 : test_case_raise(L, "scene:sound: %s", err.message);
}

static int l_scene_tick(lua_State *L) {
    lua_pushinteger(L, player_tick(test_scene_check(L)->player));
    return 1;
}

static int l_scene_set(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    luaL_checkany(L, 3);
    const char *text = lua_isnil(L, 3) ? NULL : test_scene_push_value(L, 3);
    Failure failure;
    TestScene *scene = test_scene_check(L);
    int64_t generation = player_generation(scene->player), tick = player_tick(scene->player);
    if (!player_set_param(scene->player, name, text, &failure))
        return test_scene_raise(L, &failure);
    // A replay has put other textures in the place of those recorded.
    scene->updated_is_stale |= generation != player_generation(scene->player) && tick > 0;
    test_case_check_health(L);
    return 0;
}

static int l_scene_params(lua_State *L) {
    const Context *context = scene_context(player_scene(test_scene_check(L)->player));
    const Params *params = &context->params;
    lua_newtable(L);
    for (size_t i = 0; i < params->count; i++) {
        param_push(L, &params->items[i], (double)context->tick / TICKS_PER_SECOND);
        lua_setfield(L, -2, params->items[i].name);
    }
    return 1;
}

// The value is on top of the stack.
static void apply_input(lua_State *L, Player *player, const char *name) {
    if (strcmp(name, "mouse") == 0) {
        double at[4];
        if (vector_read(L, -1, at) != 2 || !isfinite(at[0]) || !isfinite(at[1]))
            test_case_raise(L, "scene:input: 'mouse' must be two numbers, from 0 to 1");
        player_mouse(player, at[0], at[1]);
    } else if (strcmp(name, "wheel") == 0) {
        if (lua_type(L, -1) != LUA_TNUMBER || !isfinite(lua_tonumber(L, -1)))
            test_case_raise(L, "scene:input: 'wheel' must be a number of notches");
        player_wheel(player, lua_tonumber(L, -1));
    } else if (input_key(name) < 0) {
        const char *near = suggest_nearest(name, input_key_names());
        test_case_raise(L, "scene:input: unknown key '%s' (%s'%s'%s)", name,
                        near ? "did you mean " : "write for example ", near ? near : "space = true",
                        near ? "?" : "");
    } else {
        if (!lua_isboolean(L, -1))
            test_case_raise(L, "scene:input: '%s' must be true or false", name);
        player_key(player, input_key(name), lua_toboolean(L, -1));
    }
}

static int l_scene_input(lua_State *L) {
    TestScene *scene = test_scene_check(L);
    luaL_checktype(L, 2, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        if (lua_type(L, -2) != LUA_TSTRING)
            test_case_raise(L, "scene:input takes keys by name, as in { space = true }");
        apply_input(L, scene->player, lua_tostring(L, -2));
    }
    return 0;
}

static void pack_state(lua_State *L, const TestScene *scene, Buffer *bytes) {
    Failure failure;
    buffer_truncate(bytes, 0);
    if (!scene_pack_state(player_scene(scene->player), bytes, &failure))
        test_scene_raise(L, &failure);
}

static int l_scene_state(lua_State *L) {
    const char *name = luaL_optstring(L, 2, "");
    TestScene *scene = test_scene_check(L);
    pack_state(L, scene, &scene->state);
    plain_unpack(L, &scene->state);
    if (lua_getfield(L, -1, name) != LUA_TNIL) return 1;
    if (!*name) return test_case_raise(L, "the scene has no fx.state without a name");
    return test_case_raise(L, "the scene has no fx.state named '%s'", name);
}

static void check_state_unchanged(lua_State *L, const TestScene *scene) {
    const Buffer *before = &scene->state_before_draw, *after = &scene->state;
    if (before->size == after->size && memcmp(before->data, after->data, after->size) == 0) return;
    test_case_push_tool(L, "describe_change");
    test_case_push_tool(L, "host");
    plain_unpack(L, before);
    plain_unpack(L, after);
    lua_call(L, 3, 1);
    if (lua_isstring(L, -1)) test_case_raise(L, "%s", lua_tostring(L, -1));
    lua_pop(L, 1);
}

const Image *test_scene_push_image(lua_State *L) {
    TestScene *scene = test_scene_check(L);
    Settings settings = player_settings(scene->player);
    Image *image =
        image_push_counted(L, 4 * (size_t)settings.width * settings.height, "scene:image");
    pack_state(L, scene, &scene->state_before_draw);
    Failure failure;
    Error err;
    test_passes_freeze(&scene->updated);
    finite_begin();
    Texture *picture = player_draw(scene->player, (Frame){.time = scene->time}, &failure);
    if (!finite_end(&err)) { // for t:finite, since the image's 8 bits cannot show it
        lua_pushstring(L, err.message);
        lua_setiuservalue(L, -2, 1);
    }
    if (!picture) test_scene_raise(L, &failure);
    if (!texture_read(picture, 0, 0, image, &err)) test_case_raise(L, "%s", err.message);
    pack_state(L, scene, &scene->state);
    check_state_unchanged(L, scene);
    test_case_check_health(L);
    return image;
}

static int l_scene_image(lua_State *L) {
    test_scene_push_image(L);
    return 1;
}

// Draws a frame, and leaves its passes in `drawn` and those of the last update in `updated`.
static TestScene *record_frame(lua_State *L) {
    TestScene *scene = test_scene_check(L);
    if (scene->updated_is_stale) {
        int64_t tick = player_tick(scene->player);
        double time = scene->time;
        go_to(L, tick - 1, time);
        go_to(L, tick, time);
    }
    Failure failure;
    test_passes_freeze(&scene->updated);
    test_passes_begin();
    bool ok = player_draw(scene->player, (Frame){.time = scene->time}, &failure) != NULL;
    test_passes_end(&scene->drawn);
    if (!ok) test_scene_raise(L, &failure);
    test_case_check_health(L);
    return scene;
}

static const PassProfile *check_pass(lua_State *L, const TestScene *scene, const char *name) {
    const TestPasses *const lists[] = {&scene->drawn, &scene->updated};
    const char *names[2 * PROFILE_PASSES + 1] = {0};
    size_t count = 0;
    for (size_t i = 0; i < 2; i++) {
        const PassProfile *pass = test_passes_find(lists[i], name);
        if (pass) return pass;
        for (size_t j = 0; j < lists[i]->count; j++) names[count++] = lists[i]->items[j].name;
    }
    test_case_raise(L,
                    "scene:pass: no pass named '%s' drew in the last update or in this frame (%s)",
                    name, count ? suggest_hint(name, names).text : "there was none");
    return NULL;
}

// A number counts among the targets. "depth" is the pass's depth buffer.
static Texture *check_target(lua_State *L, const PassProfile *pass) {
    if (lua_type(L, 3) != LUA_TSTRING) {
        lua_Integer number = luaL_optinteger(L, 3, 1);
        if (number < 1 || number > pass->target_count)
            test_case_raise(L, "scene:pass: '%s' has targets 1 to %d", pass->name,
                            pass->target_count);
        return pass->targets[number - 1];
    }
    luaL_checkoption(L, 3, NULL, (const char *const[]){"depth", NULL});
    Texture *depth = profile_depth(pass);
    if (!depth) test_case_raise(L, "scene:pass: '%s' has no depth buffer", pass->name);
    return depth;
}

static int l_scene_pass(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    lua_settop(L, 3);
    TestScene *scene = record_frame(L);
    const PassProfile *pass = check_pass(L, scene, name);
    Texture *target = check_target(L, pass);
    Image *image =
        image_push_counted(L, texture_read_bytes(texture_desc(target), pass->mip), "scene:pass");
    Error err;
    bool ok = texture_read(target, pass->layer, pass->mip, image, &err);
    test_passes_free(&scene->drawn);
    return ok ? 1 : test_case_raise(L, "scene:pass: %s", err.message);
}

static int l_scene_stats(lua_State *L) {
    TestScene *scene = record_frame(L);
    lua_createtable(L, 0, 4);
    field_set_integer(L, "draw_calls", scene->updated.draw_calls + scene->drawn.draw_calls);
    field_set_integer(L, "triangles", scene->updated.triangles + scene->drawn.triangles);
    test_passes_free(&scene->drawn);
    field_set_integer(L, "gpu_bytes", (lua_Integer)gfx_memory());
    field_set_integer(L, "lua_bytes", (lua_Integer)scene_lua_memory(player_scene(scene->player)));
    return 1;
}

static int l_scene_texture(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    Texture **slot = texture_push_slot(L);
    Texture *kept = scene_kept_texture(player_scene(test_scene_check(L)->player), name);
    if (!kept) return test_case_raise(L, "the scene has no texture with keep = \"%s\"", name);
    *slot = texture_copy(kept);
    return 1;
}

static int l_scene_inspect(lua_State *L) {
    TestScene *scene = test_scene_check(L);
    Failure failure;
    if (!test_inspect(L, scene->player, &scene->time, &failure))
        return test_scene_raise(L, &failure);
    test_case_check_health(L);
    return 1;
}

static int l_scene_close(lua_State *L) {
    release_scene(object_check(L, 1, &SCENE_TYPE));
    return 0;
}

static int l_scene_index(lua_State *L) { return object_index_method(L, NULL); }

static const luaL_Reg scene_methods[] = {
    {"step", l_scene_step},   {"seek", l_scene_seek},     {"tick", l_scene_tick},
    {"set", l_scene_set},     {"params", l_scene_params}, {"input", l_scene_input},
    {"state", l_scene_state}, {"image", l_scene_image},   {"texture", l_scene_texture},
    {"pass", l_scene_pass},   {"stats", l_scene_stats},   {"inspect", l_scene_inspect},
    {"sound", l_scene_sound}, {"close", l_scene_close},   {NULL, NULL},
};
static const luaL_Reg scene_metamethods[] = {
    {"__index", l_scene_index},
    {"__close", l_scene_close},
    {NULL, NULL},
};
static const ObjectType SCENE_TYPE = {"fx.TestScene", scene_methods, scene_metamethods,
                                      release_scene};
