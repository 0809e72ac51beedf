#include "test/test_host.h"

#include "api/core/options.h"
#include "api/gfx/image.h"
#include "api/gfx/texture.h"
#include "api/math/matrix.h"
#include "api/math/quat.h"
#include "api/math/vector.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "lua/key_order.h"
#include "os/bundle.h"
#include "os/untimed.h"
#include "test/test_case.h"
#include "test/test_scene.h"

#include <string.h>

enum { MOST_SNAPSHOTS = 1000 }; // in one test; each may write two files

void test_host_push_where(lua_State *L) {
    Caller caller = context_caller(L);
    if (caller.file && !bundle_is_library(caller.file))
        lua_pushfstring(L, "%s:%d: ", caller.file, caller.line);
    else
        lua_pushliteral(L, "");
}

static int l_where(lua_State *L) {
    test_host_push_where(L);
    return 1;
}

static int l_hint(lua_State *L) {
    const char *name = luaL_checkstring(L, 1), *keys[32] = {0};
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_Integer length = key_order_push_sorted(L, 2);
    size_t count = 0;
    for (lua_Integer i = 1; i <= length && count + 1 < COUNT_OF(keys); i++) {
        if (lua_rawgeti(L, -1, i) == LUA_TSTRING) keys[count++] = lua_tostring(L, -1);
        lua_pop(L, 1);
    }
    lua_pushstring(L, suggest_hint(name, keys).text);
    return 1;
}

static int l_components(lua_State *L) {
    if (lua_type(L, 1) != LUA_TUSERDATA) return 0;
    double values[16];
    float matrix[16];
    int count = quat_read(L, 1, values) ? 4 : vector_read(L, 1, values);
    if (count == 0 && matrix_read(L, 1, matrix))
        for (; count < 16; count++) values[count] = matrix[count];
    if (count == 0) return 0;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, values[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int l_is_image(lua_State *L) {
    lua_pushboolean(L, image_test(L, 1) != NULL);
    return 1;
}

static int l_picture(lua_State *L) {
    lua_settop(L, 1);
    if (image_test(L, 1)) return 1;
    if (!test_scene_is(L, 1) && !texture_test(L, 1)) return 0;
    lua_getfield(L, 1, test_scene_is(L, 1) ? "image" : "read");
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static int l_layers(lua_State *L) {
    if (!texture_test(L, 1)) return 0;
    const TextureDesc *desc = texture_desc(texture_check(L, 1));
    if (texture_layer_count(desc, 0) == 1) return 0;
    lua_pushstring(L, desc->shape == SHAPE_CUBE ? "face" : "slice");
    lua_pushinteger(L, texture_layer_count(desc, 0));
    return 2;
}

static int l_warn(lua_State *L) {
    context_warn(L, "%s", luaL_checkstring(L, 1));
    return 0;
}

static const Image *check_image(lua_State *L, int arg) {
    const Image *image = image_test(L, arg);
    luaL_argexpected(L, image && image->pixels, arg, "fx.Image");
    return image;
}

static int l_frame_fault(lua_State *L) {
    check_image(L, 1);
    lua_getiuservalue(L, 1, 1);
    return 1;
}

static int l_non_finite(lua_State *L) {
    int x = 0, y = 0;
    size_t count = compare_count_non_finite(check_image(L, 1), &x, &y);
    lua_pushinteger(L, (lua_Integer)count);
    if (count == 0) return 1;
    lua_pushinteger(L, x);
    lua_pushinteger(L, y);
    return 3;
}

static SnapshotOptions check_options(lua_State *L, int arg, const char *function) {
    static const char *const keys[] = {"tolerance", "outliers", "alpha", NULL};
    Options options = options_check(L, arg, function, keys);
    SnapshotOptions read = {
        .tolerance = options_number(&options, "tolerance", SNAPSHOT_DEFAULTS.tolerance),
        .outliers = options_number(&options, "outliers", SNAPSHOT_DEFAULTS.outliers),
        .alpha = options_bool(&options, "alpha", false),
    };
    if (read.tolerance < 0)
        test_case_raise(L, "%s: option 'tolerance' must be 0 or more, got %g", function,
                        read.tolerance);
    if (read.outliers < 0 || read.outliers >= 1)
        test_case_raise(L,
                        "%s: option 'outliers' must be a share of the pixels, from 0 to below 1, "
                        "got %g",
                        function, read.outliers);
    return read;
}

static int l_difference(lua_State *L) {
    SnapshotOptions options = check_options(L, 3, "t:difference");
    const Image *a = check_image(L, 1), *b = check_image(L, 2);
    if (a->width != b->width || a->height != b->height)
        test_case_raise(L, "the pictures differ in size: expected %dx%d, got %dx%d", b->width,
                        b->height, a->width, a->height);
    Comparison found;
    Error err;
    untimed_begin();
    bool ok = compare_images(a, b, snapshot_compare_options(options), &found, NULL, &err);
    untimed_end();
    if (!ok) test_case_raise(L, "%s", err.message);
    test_case_check_health(L);
    lua_pushnumber(L, (double)found.outliers / a->width / a->height);
    lua_pushnumber(L, found.largest);
    return 2;
}

static bool is_settled(const TestCase *test, const char *name) {
    for (size_t i = 0; i < test->snapshot_count; i++)
        if (strcmp(test->snapshots[i].name, name) == 0) return true;
    return suggest_index(name, test->desc.settled) >= 0;
}

static void record_snapshot(TestCase *test, const char *name, const Snapshot *snapshot) {
    test->snapshots = memory_grow(test->snapshots, test->snapshot_count, &test->snapshot_capacity,
                                  sizeof(TestSnapshot));
    test->snapshots[test->snapshot_count++] = (TestSnapshot){
        .name = memory_copy_text(name),
        .expected = memory_copy_text(snapshot->expected.text),
        .actual = memory_copy_text(snapshot->actual.text),
        .heat = memory_copy_text(snapshot->heat.text),
        .outcome = snapshot->outcome,
    };
}

static int raise_mismatch(lua_State *L, const Snapshot *snapshot, bool shared) {
    bool actual = snapshot->actual.text[0], heat = snapshot->heat.text[0];
    return test_case_raise(
        L, "%s%s\n    expected: %s%s%s%s%s", snapshot->message.message,
        shared ? "\n    not updated, since an earlier snapshot has the same name" : "",
        snapshot->expected.text, actual ? "\n    actual:   " : "", snapshot->actual.text,
        heat ? "\n    heat map: " : "", snapshot->heat.text);
}

static bool chooses_alpha(lua_State *L, int arg) {
    if (!lua_istable(L, arg)) return false;
    bool chosen = lua_getfield(L, arg, "alpha") != LUA_TNIL;
    lua_pop(L, 1);
    return chosen;
}

static void warn_of_blind_spots(lua_State *L, const SnapshotDesc *desc, const Image *picture,
                                const Snapshot *snapshot) {
    if (snapshot->outcome == SNAPSHOT_PARTIAL)
        context_warn(L,
                     "snapshot '%s' has values outside 0 to 1, which its PNG cannot hold, so they "
                     "are not checked; --update saves them in %s.exr",
                     desc->name, desc->name);
    if (!chooses_alpha(L, 3) && compare_excess(picture, 3, 3) > desc->options.tolerance)
        context_warn(L,
                     "snapshot '%s' has alpha outside 0 to 1, which is not checked; pass alpha = "
                     "true, or alpha = false if it means nothing",
                     desc->name);
    if (desc->options.tolerance >= 1)
        context_warn(L,
                     "snapshot '%s' has a tolerance of %g, which lets black pass for white; %g "
                     "levels are %g / 255",
                     desc->name, desc->options.tolerance, desc->options.tolerance,
                     desc->options.tolerance);
}

static int l_snapshot(lua_State *L) {
    TestCase *test = test_case_of(L);
    SnapshotOptions options = check_options(L, 3, "t:snapshot");
    const Image *picture = check_image(L, 1);
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : NULL;
    if (!name || strlen(name) != lua_rawlen(L, 2))
        return test_case_raise(L, "t:snapshot needs a name after the picture");
    if (test->snapshot_count == MOST_SNAPSHOTS)
        return test_case_raise(L, "a test may take at most %d snapshots", MOST_SNAPSHOTS);
    test_case_check_health(L);

    SnapshotDesc desc = {
        .test_path = test->desc.path,
        .name = name,
        .options = options,
        .files = context_of(L)->files,
        .update = test->desc.update && !is_settled(test, name),
        .trust = test->desc.settings.access.trust,
    };
    Snapshot snapshot;
    Error err;
    untimed_begin();
    bool ok = snapshot_check(&desc, picture, &snapshot, &err);
    untimed_end();
    if (!ok) return test_case_raise(L, "%s", err.message);
    record_snapshot(test, name, &snapshot);
    warn_of_blind_spots(L, &desc, picture, &snapshot);
    if (snapshot.outcome == SNAPSHOT_MATCHED || snapshot.outcome == SNAPSHOT_PARTIAL ||
        snapshot.outcome == SNAPSHOT_UPDATED)
        return 0;
    return raise_mismatch(L, &snapshot, test->desc.update);
}

static const luaL_Reg host_functions[] = {
    {"where", l_where},
    {"hint", l_hint},
    {"components", l_components},
    {"open", l_test_scene_open},
    {"picture", l_picture},
    {"layers", l_layers},
    {"warn", l_warn},
    {"is_image", l_is_image},
    {"frame_fault", l_frame_fault},
    {"non_finite", l_non_finite},
    {"difference", l_difference},
    {"snapshot", l_snapshot},
    {NULL, NULL},
};

void test_host_push(lua_State *L) {
    lua_newtable(L);
    luaL_setfuncs(L, host_functions, 0);
}
