#include "api/sound/playing.h"

#include "api/core/context.h"
#include "api/core/options.h"
#include "api/gfx/camera.h"
#include "api/gfx/texture.h"
#include "api/math/vector.h"
#include "media/sound/analysis.h"

#include <math.h>

static const double LONGEST_S = 1e8, MOST_GAIN = 1e6, FARTHEST_M = 1e9;
static const double LEAST_PITCH = 1.0 / 1024, MOST_PITCH = 1024;

// `set` takes all but the first three.
static const char *const PLAY_KEYS[] = {"loop", "delay",    "offset", "gain", "pitch",
                                        "pan",  "position", "radius", NULL};

static Context *check_may_play(lua_State *L, const char *function) {
    Context *context = context_of(L);
    if (context->phase == PHASE_DRAW)
        luaL_error(L, "%s: call it while loading or in fx.update, since a replay does not draw",
                   function);
    return context;
}

static double number_within(const Options *options, const char *key, double fallback, double least,
                            double most, const char *expected) {
    double value = options_number(options, key, fallback);
    if ((value < least || value > most) && options_push(options, key))
        options_fail(options, key, expected);
    return value;
}

static VoiceControls check_controls(const Options *options, VoiceControls now) {
    now.gain = number_within(options, "gain", now.gain, 0, MOST_GAIN, "from 0 to 1e6");
    now.pitch =
        number_within(options, "pitch", now.pitch, LEAST_PITCH, MOST_PITCH, "from 1/1024 to 1024");
    now.pan = number_within(options, "pan", now.pan, -1, 1, "from -1 to 1");
    now.radius = number_within(options, "radius", now.radius, 1e-6, FARTHEST_M, "metres above 0");
    if (options_vector(options, "position", 3, now.position)) now.placed = true;
    double reach = fabs(now.position[0]) + fabs(now.position[1]) + fabs(now.position[2]);
    if (!(reach <= FARTHEST_M) && options_push(options, "position"))
        options_fail(options, "position", "within 1e9 metres");
    if (now.placed && options_has(options, "pan"))
        luaL_error(options->L, "%s: a sound with a 'position' takes no 'pan'", options->function);
    return now;
}

int playing_start(lua_State *L, Sound *sound) {
    Options options = options_check(L, 2, "sound:play", PLAY_KEYS);
    Context *context = check_may_play(L, options.function);
    Playing playing = {
        .controls = check_controls(&options, (VoiceControls){.gain = 1, .pitch = 1, .radius = 1}),
        .loop = options_bool(&options, "loop", false),
        .loading = context->phase == PHASE_LOAD,
        .delay_s = number_within(&options, "delay", 0, 0, LONGEST_S, "seconds from 0 to 1e8"),
        .offset_s = number_within(&options, "offset", 0, 0, LONGEST_S, "seconds from 0 to 1e8"),
    };
    int64_t id = voices_play(&context->voices, sound, &playing);
    if (!id && !context->hearing.warned_of_crowd) {
        context->hearing.warned_of_crowd = true;
        context_warn(L,
                     "%d sounds are playing or waiting, which is the limit, so more are left out",
                     MOST_VOICES);
    }
    lua_pushinteger(L, id);
    return 1;
}

static Voice *find_voice(lua_State *L, const char *function) {
    if (!lua_isinteger(L, 1))
        luaL_error(L, "%s: expected the number that sound:play returned, got %s", function,
                   object_type_name(L, 1));
    return voices_find(&context_of(L)->voices, lua_tointeger(L, 1));
}

static int l_sound_set(lua_State *L) {
    Options options = options_check(L, 2, "fx.sound.set", PLAY_KEYS + 3);
    Voices *voices = &check_may_play(L, "fx.sound.set")->voices;
    const Voice *before = find_voice(L, "fx.sound.set");
    VoiceControls controls = before ? before->controls : (VoiceControls){0};
    controls = check_controls(&options, controls);
    Voice *voice = find_voice(L, options.function); // reading the options may have run Lua
    if (voice) voices_control(voices, voice, &controls);
    return 0;
}

static int l_sound_stop(lua_State *L) {
    Voices *voices = &check_may_play(L, "fx.sound.stop")->voices;
    Voice *voice = find_voice(L, "fx.sound.stop");
    if (voice) voices_stop(voices, voice);
    return 0;
}

static int l_sound_playing(lua_State *L) {
    lua_pushboolean(L, find_voice(L, "fx.sound.playing") != NULL);
    return 1;
}

Listener playing_listener(lua_State *L) {
    View view = camera_listener(L);
    float matrix[16];
    view_matrix(&view, matrix);
    Listener listener = {.right = {matrix[0], matrix[4], matrix[8]}};
    for (size_t axis = 0; axis < 3; axis++) // the inverse of a turn is its transpose
        for (size_t row = 0; row < 3; row++)
            listener.position[axis] -= (double)matrix[4 * axis + row] * matrix[12 + row];
    return listener;
}

void playing_settle(lua_State *L) {
    Voices *voices = &context_reading(L, READS_FIXED)->voices;
    Listener listener = voices_are_placed(voices) ? playing_listener(L) : (Listener){0};
    voices_settle(voices, &listener);
}

static int l_sound_listen(lua_State *L) {
    context_reading(L, READS_ANYTHING);
    View view;
    if (!camera_test(L, 1, &view))
        return luaL_error(L, "fx.sound.listen: expected a camera, got %s", object_type_name(L, 1));
    camera_listen_through(L, 1);
    return 0;
}

static int l_sound_listener(lua_State *L) {
    context_of(L)->hearing.asked_for_listener = true;
    vector_push(L, playing_listener(L).position, 3);
    return 1;
}

void playing_refresh_spectrum(lua_State *L) {
    Context *context = context_reading(L, READS_FIXED);
    Hearing *hearing = &context->hearing;
    if (!hearing->spectrum || hearing->spectrum_is_fresh) return;
    Analysis analysis = analysis_of(&context->voices);
    uint8_t pixels[2][SPECTRUM_BINS][4] = {0}; // the top row first
    for (int i = 0; i < SPECTRUM_BINS; i++) {
        pixels[0][i][0] = analysis.waveform[i];
        pixels[1][i][0] = analysis.spectrum[i];
    }
    Error err;
    if (!texture_write(hearing->spectrum, 0, &(Image){SPECTRUM_BINS, 2, PIXEL_U8, pixels}, &err))
        context_raise(L, "fx.sound.spectrum", &err);
    hearing->spectrum_is_fresh = true;
}

static int l_sound_spectrum(lua_State *L) {
    Hearing *hearing = &context_of(L)->hearing;
    Error err;
    TextureDesc desc = {.width = SPECTRUM_BINS, .height = 2, .format = FORMAT_R8};
    if (!hearing->spectrum) hearing->spectrum = texture_create(&desc, &err);
    if (!hearing->spectrum) return context_raise(L, "fx.sound.spectrum", &err);
    playing_refresh_spectrum(L);
    texture_push(L, hearing->spectrum);
    return 1;
}

void playing_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"set", l_sound_set},
        {"stop", l_sound_stop},
        {"playing", l_sound_playing},
        {"listen", l_sound_listen},
        {"listener", l_sound_listener},
        {"spectrum", l_sound_spectrum},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
