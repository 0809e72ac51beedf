#include "api/sound/sound.h"

#include "api/core/context.h"
#include "api/core/loaded.h"
#include "api/core/options.h"
#include "api/gfx/image.h"
#include "api/sound/playing.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "lua/object.h"
#include "media/sound/analysis.h"
#include "media/sound/sound_file.h"
#include "os/untimed.h"

#include <math.h>

// What is kept of files may take a quarter of the GPU's limit, which is all that sounds have. So
// they count for more than their size there.
enum { KEPT_WEIGHT = 4 };

static const ObjectType SOUND_TYPE;

static void release_slot(void *body) { sound_release(*(Sound **)body); }
static void release_kept(void *sound) { sound_release(sound); }
static Sound *check_sound(lua_State *L) { return *(Sound **)object_check(L, 1, &SOUND_TYPE); }

static Sound **push_slot(lua_State *L) {
    context_reading(L, READS_FIXED)->hearing.has_sounds = true;
    return object_new(L, &SOUND_TYPE, sizeof(Sound *), 0);
}

void sound_push(lua_State *L, Sound *sound) {
    Sound **slot = push_slot(L);
    *slot = sound_retain(sound);
}

Sound *sound_test(lua_State *L, int index) {
    Sound **slot = object_test(L, index, &SOUND_TYPE);
    return slot ? *slot : NULL;
}

static void make_room(lua_State *L, double bytes) {
    if (sound_fits(bytes))
        context_weigh(L, (size_t)bytes);
    else
        lua_gc(L, LUA_GCCOLLECT);
}

Sound *sound_push_new(lua_State *L, int64_t frames, int channels, int rate, const char *function) {
    make_room(L, sound_bytes(frames, channels));
    Sound **slot = push_slot(L);
    Error err;
    *slot = sound_create(frames, channels, rate, &err);
    if (!*slot) context_raise(L, function, &err);
    return *slot;
}

static int l_sound_load(lua_State *L) {
    Path path = context_check_path(L, 1, "fx.sound.load");
    uint64_t key = hash_text(hash_text(0, "sound"), path.text),
             version = loaded_stamp(0, path.text);
    Sound **slot = push_slot(L), *kept = loaded_find(key, version);
    if (kept) {
        *slot = sound_retain(kept);
        return 1;
    }
    Error err;
    untimed_begin();
    *slot = sound_file_load(path.text, &err);
    untimed_end();
    if (!*slot) return context_raise(L, "fx.sound.load", &err);
    size_t bytes = (size_t)sound_bytes((*slot)->frames, (*slot)->channels);
    loaded_keep((Loaded){key, version, sound_retain(*slot), release_kept, KEPT_WEIGHT * bytes});
    context_weigh(L, bytes);
    return 1;
}

static void copy_pixels(Sound *sound, const Image *image) {
    for (int64_t i = 0; i < sound->frames; i++) {
        float rgba[4];
        image_pixel(image, (int)(i % image->width), (int)(i / image->width), rgba);
        for (int side = 0; side < sound->channels; side++)
            sound->samples[i * sound->channels + side] = rgba[side];
    }
}

static void copy_list(lua_State *L, Sound *sound, int list) {
    for (lua_Integer i = 1; i <= sound->frames * sound->channels; i++) {
        if (lua_rawgeti(L, list, i) != LUA_TNUMBER)
            luaL_error(L, "fx.sound.new: sample %I must be a number, got %s", i,
                       object_type_name(L, -1));
        sound->samples[i - 1] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
}

static int l_sound_new(lua_State *L) {
    static const char *const keys[] = {"samples", "rate", "channels", NULL};
    Options options = options_check(L, 1, "fx.sound.new", keys);
    int rate = options_integer(&options, "rate", MIX_RATE, SOUND_LEAST_RATE, SOUND_MOST_RATE);
    int channels = options_integer(&options, "channels", 1, 1, 2);
    if (!options_push(&options, "samples"))
        return luaL_error(L, "fx.sound.new: option 'samples' is required");
    int samples = lua_gettop(L);
    const Image *image = image_test(L, samples);
    if (!image && !lua_istable(L, samples))
        return options_fail(&options, "samples", "a list of numbers or an fx.Image");
    int64_t count =
        image ? (int64_t)image->width * image->height * channels : (int64_t)lua_rawlen(L, samples);
    if (!count) return luaL_error(L, "fx.sound.new: 'samples' is empty");
    if (count % channels)
        return luaL_error(L, "fx.sound.new: two channels need an even number of samples, got %I",
                          (lua_Integer)count);
    Sound *sound = sound_push_new(L, count / channels, channels, rate, options.function);
    if (image)
        copy_pixels(sound, image);
    else
        copy_list(L, sound, samples);
    Error err;
    return sound_seal(sound, &err) ? 1 : context_raise(L, options.function, &err);
}

static int l_sound_play(lua_State *L) { return playing_start(L, check_sound(L)); }

static Excerpt check_excerpt(lua_State *L, const Sound *sound, const char *function, bool banded) {
    static const char *const keys[] = {"low", "high", "from", "to", "channel", NULL};
    Options options = options_check(L, 2, function, banded ? keys : keys + 2);
    double length = (double)sound->frames;
    double first = round(options_number(&options, "from", 0) * sound->rate);
    double end = round(options_number(&options, "to", length / sound->rate) * sound->rate);
    if (first < 0 || first > end || end > length)
        luaL_error(L, "%s: 'from' and 'to' must be in order, within the sound's %f s", function,
                   length / sound->rate);
    return (Excerpt){
        .first = (int64_t)first,
        .end = (int64_t)end,
        .channel = options_integer(&options, "channel", 0, 1, sound->channels) - 1,
        .low_hz = options_number(&options, "low", 0),
        .high_hz = options_has(&options, "high") ? options_positive(&options, "high", 1) : INFINITY,
    };
}

static int l_sound_peak(lua_State *L) {
    const Sound *sound = check_sound(L);
    Excerpt excerpt = check_excerpt(L, sound, "sound:peak", false);
    lua_pushnumber(L, analysis_peak(sound, &excerpt));
    return 1;
}

static int l_sound_rms(lua_State *L) {
    const Sound *sound = check_sound(L);
    Excerpt excerpt = check_excerpt(L, sound, "sound:rms", true);
    lua_pushnumber(L, analysis_rms(sound, &excerpt));
    return 1;
}

static int l_sound_samples(lua_State *L) {
    const Sound *sound = check_sound(L);
    Excerpt excerpt = check_excerpt(L, sound, "sound:samples", false);
    lua_newtable(L);
    lua_Integer count = 0;
    for (int64_t i = excerpt.first * sound->channels; i < excerpt.end * sound->channels; i++) {
        if (excerpt.channel >= 0 && i % sound->channels != excerpt.channel) continue;
        lua_pushnumber(L, sound->samples[i]);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static int l_sound_index(lua_State *L) {
    enum { DURATION, RATE, CHANNELS };
    static const char *const fields[] = {"duration", "rate", "channels", NULL};
    const Sound *sound = check_sound(L);
    switch (lua_type(L, 2) == LUA_TSTRING ? suggest_index(lua_tostring(L, 2), fields) : -1) {
    case DURATION: lua_pushnumber(L, (double)sound->frames / sound->rate); return 1;
    case RATE: lua_pushinteger(L, sound->rate); return 1;
    case CHANNELS: lua_pushinteger(L, sound->channels); return 1;
    default: return object_index_method(L, fields);
    }
}

static const luaL_Reg sound_methods[] = {
    {"play", l_sound_play},       {"peak", l_sound_peak}, {"rms", l_sound_rms},
    {"samples", l_sound_samples}, {NULL, NULL},
};
static const luaL_Reg sound_metamethods[] = {{"__index", l_sound_index}, {NULL, NULL}};
static const ObjectType SOUND_TYPE = {"fx.Sound", sound_methods, sound_metamethods, release_slot};

void sound_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"load", l_sound_load}, {"new", l_sound_new}, {NULL, NULL}};
    luaL_newlib(L, functions);
    playing_open(L);
    lua_setfield(L, -2, "sound");
}
