#include "scene/survey.h"

#include "api/core/class.h"
#include "api/core/fx.h"
#include "api/core/state.h"
#include "api/gfx/texture.h"
#include "api/gfx/uniforms.h"
#include "base/hash.h"
#include "base/memory.h"
#include "lua/drain.h"
#include "lua/key_order.h"
#include "lua/object.h"
#include "os/bundle.h"
#include "scene/scene_state.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FINDINGS = 4000, MOST_FIELDS = 64, LONGEST_NAME = 300 };
enum { WALK = 1, SEEN, QUEUE, OBJECT }; // the stack of both walks

typedef struct {
    uint64_t hash;
    lua_Integer queued;
    Survey survey;
    bool with_pixels;
} SurveyWalk;

uint64_t survey_pixels(Texture *texture) {
    uint64_t hash = 0;
    for (int layer = 0; layer < texture_layer_count(texture_desc(texture), 0); layer++) {
        Image image = {0};
        Error unused;
        if (texture_read(texture, layer, 0, &image, &unused))
            hash = hash_bytes(hash, image.pixels, image_row_size(&image) * (size_t)image.height);
        image_free(&image);
    }
    return hash;
}

uint64_t survey_kept_pixels(const Scene *scene) {
    const KeptList *kept = &scene->context.kept;
    uint64_t sum = 0;
    for (size_t i = 0; i < kept->count; i++)
        if (kept->items[i].claimed)
            sum += hash_text(survey_pixels(kept->items[i].texture), kept->items[i].name);
    return sum;
}

static uint64_t hash_uniform(uint64_t hash, const Value *value) {
    if (value_is_numeric(value))
        return hash_bytes(hash, value_numbers(value), (size_t)value->count * sizeof(double));
    for (int i = 0; value_has_items(value) && i < value->count; i++)
        hash = hash_uniform(hash, &value->items[i]);
    return hash;
}

static uint64_t hash_userdata(lua_State *L, int index) {
    if (!object_has_header(L, index)) return 0;
    const Uniforms *uniforms = uniforms_test(L, index);
    uint64_t hash = 0;
    for (size_t i = 0; uniforms && i < uniforms->count; i++)
        hash = hash_uniform(hash, &uniforms->items[i].value);
    if (luaL_getmetafield(L, index, "__gc") == LUA_TNIL) // so it holds no addresses of its own
        return hash_bytes(0, lua_touserdata(L, index), lua_rawlen(L, index));
    lua_pop(L, 1);
    return hash;
}

// Tables and functions count only by their type.
static uint64_t hash_value(lua_State *L, int index) {
    uint64_t type = (uint64_t)lua_type(L, index);
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: return hash_number(type, (uint64_t)lua_toboolean(L, index));
    case LUA_TSTRING: return hash_bytes(type, lua_tostring(L, index), lua_rawlen(L, index));
    case LUA_TUSERDATA: return hash_number(type, hash_userdata(L, index));
    case LUA_TNUMBER:
        if (lua_isinteger(L, index)) return hash_number(0, (uint64_t)lua_tointeger(L, index));
        return hash_bytes(type, &(lua_Number){lua_tonumber(L, index)}, sizeof(lua_Number));
    default: return type;
    }
}

// Queues the object on top at first sight. Returns its place in the queue.
static lua_Integer enqueue(lua_State *L, SurveyWalk *walk) {
    lua_rawgetp(L, SEEN, lua_topointer(L, -1));
    lua_Integer place = lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (place) return place;
    lua_pushinteger(L, ++walk->queued);
    lua_rawsetp(L, SEEN, lua_topointer(L, -2));
    lua_pushvalue(L, -1);
    lua_rawseti(L, QUEUE, walk->queued);
    return walk->queued;
}

// Takes the value on top.
static void digest_value(lua_State *L, SurveyWalk *walk) {
    const char *class = lua_istable(L, -1) ? class_name(L, -1) : NULL;
    if (class)
        walk->hash = hash_text(walk->hash, class);
    else if (lua_istable(L, -1))
        walk->hash = hash_number(walk->hash, (uint64_t)enqueue(L, walk));
    else
        walk->hash = hash_number(walk->hash, hash_value(L, lua_gettop(L)));
    lua_pop(L, 1);
}

static int digest_state(lua_State *L) {
    SurveyWalk *walk = lua_touserdata(L, WALK);
    lua_newtable(L);
    lua_newtable(L);
    state_push_all(L);
    digest_value(L, walk);
    for (lua_Integer place = 1; place <= walk->queued; place++, lua_settop(L, QUEUE)) {
        lua_rawgeti(L, QUEUE, place);
        lua_Integer count = key_order_push_sorted(L, OBJECT);
        walk->hash = hash_number(walk->hash, (uint64_t)count);
        for (lua_Integer i = 1; i <= count; i++) {
            lua_rawgeti(L, OBJECT + 1, i);
            lua_pushvalue(L, -1);
            digest_value(L, walk);
            lua_rawget(L, OBJECT);
            digest_value(L, walk);
        }
    }
    return 0;
}

uint64_t survey_state(Scene *scene) {
    SurveyWalk walk = {0};
    Failure unused;
    vm_run(scene->L, digest_state, &walk, LIMIT_LOAD_TIME, &unused);
    return walk.hash;
}

static bool is_kept(lua_State *L, const Texture *texture) {
    const KeptList *kept = &context_reading(L, READS_FIXED)->kept;
    for (size_t i = 0; i < kept->count; i++)
        if (kept->items[i].texture == texture) return true;
    return false;
}

// Takes a value and, on top of it, its name without the closing quote. The name of what is queued
// at a place is kept at minus that place.
static void find(lua_State *L, SurveyWalk *walk, bool is_variable) {
    int value = lua_gettop(L) - 1, type = lua_type(L, value);
    const char *name = lua_tostring(L, -1);
    bool has_header = type == LUA_TUSERDATA && object_has_header(L, value);
    Texture *texture = has_header ? texture_test(L, value) : NULL;
    uint64_t hash = hash_value(L, value);
    if (texture && walk->with_pixels && !is_kept(L, texture)) hash = survey_pixels(texture);
    if ((type == LUA_TTABLE || type == LUA_TFUNCTION) && strlen(name) < LONGEST_NAME) {
        lua_Integer before = walk->queued;
        lua_pushvalue(L, value);
        enqueue(L, walk);
        lua_pushvalue(L, value + 1);
        if (walk->queued > before) lua_rawseti(L, QUEUE, -walk->queued);
    }
    Survey *survey = &walk->survey;
    const char *whole = lua_pushfstring(L, "%s'", name);
    survey->items = memory_grow(survey->items, survey->count, &survey->capacity, sizeof(Finding));
    survey->items[survey->count++] =
        (Finding){memory_copy_text(whole), hash_text(0, whole), hash,
                  .is_variable = is_variable && type < LUA_TTABLE, .is_texture = texture != NULL};
    lua_settop(L, value - 1);
}

static void find_upvalues(lua_State *L, SurveyWalk *walk) {
    lua_Debug function;
    lua_pushvalue(L, OBJECT);
    lua_getinfo(L, ">S", &function);
    if (function.source[0] != '@') return;
    const char *file = function.source + 1, *name;
    for (int i = 1; (name = lua_getupvalue(L, OBJECT, i)); i++) {
        const void *shared = lua_upvalueid(L, OBJECT, i);
        bool seen = lua_rawgetp(L, SEEN, shared) != LUA_TNIL;
        lua_pop(L, seen ? 2 : 1);
        if (seen) continue;
        lua_pushboolean(L, true);
        lua_rawsetp(L, SEEN, shared);
        lua_pushfstring(L, "%s:%d: the local '%s", file, function.linedefined, name);
        find(L, walk, !bundle_is_library(file));
    }
}

static void find_fields(lua_State *L, SurveyWalk *walk, const char *owner) {
    lua_pushglobaltable(L);
    bool globals = lua_rawequal(L, -1, OBJECT);
    int keys = lua_gettop(L) + 1;
    lua_Integer count = key_order_push_sorted(L, OBJECT);
    for (lua_Integer i = 1; i <= count && (globals || i <= MOST_FIELDS); i++) {
        lua_settop(L, keys);
        int key_type = lua_rawgeti(L, keys, i);
        lua_pushvalue(L, keys + 1);
        lua_rawget(L, OBJECT);
        if (lua_iscfunction(L, -1)) continue;
        if (key_type != LUA_TSTRING)
            lua_pushfstring(L, "%s[%I]", owner, lua_tointeger(L, keys + 1));
        else if (globals)
            lua_pushfstring(L, "the global '%s", lua_tostring(L, keys + 1));
        else
            lua_pushfstring(L, "%s.%s", owner, lua_tostring(L, keys + 1));
        find(L, walk, globals);
    }
    drain_forget(L, OBJECT);
    if (!lua_getmetatable(L, OBJECT)) return;
    lua_pushstring(L, owner);
    find(L, walk, false);
}

static int find_all(lua_State *L) {
    SurveyWalk *walk = lua_touserdata(L, WALK);
    digest_state(L); // so that all of fx.state counts as seen
    lua_Integer place = walk->queued;
    static const char *const callbacks[] = {"update", "draw"};
    for (size_t i = 0; i < COUNT_OF(callbacks); i++)
        if (fx_push_callback(L, callbacks[i])) enqueue(L, walk);
    while (++place <= walk->queued && walk->survey.count < MOST_FINDINGS) {
        lua_settop(L, QUEUE);
        if (lua_rawgeti(L, QUEUE, place) == LUA_TFUNCTION) {
            find_upvalues(L, walk);
        } else {
            lua_rawgeti(L, QUEUE, -place);
            find_fields(L, walk, lua_tostring(L, -1));
        }
    }
    return 0;
}

Survey survey_take(Scene *scene, bool with_pixels) {
    SurveyWalk walk = {.with_pixels = with_pixels};
    Failure unused;
    vm_run(scene->L, find_all, &walk, LIMIT_LOAD_TIME, &unused);
    return walk.survey;
}

bool survey_has(const Survey *survey, const Finding *finding) {
    for (size_t i = 0; i < survey->count; i++)
        if (survey->items[i].name_hash == finding->name_hash &&
            survey->items[i].value_hash == finding->value_hash)
            return true;
    return false;
}

void survey_free(Survey *survey) {
    for (size_t i = 0; i < survey->count; i++) free(survey->items[i].name);
    free(survey->items);
    *survey = (Survey){0};
}
