// How a binding reaches the scene that calls it. src/scene owns the Context and keeps it current.
#pragma once

#include "api/data/doubts.h"
#include "api/data/followers.h"
#include "api/data/frame.h"
#include "api/data/kept.h"
#include "api/data/open_passes.h"
#include "api/data/param_values.h"
#include "api/data/settings.h"
#include "api/gfx/view.h"
#include "lua/blame.h"
#include "lua/sandbox.h"
#include "media/sound/voices.h"
#include "window/input.h"

// PHASE_TOOL is the panel's and the test runner's, and may do all that the others may.
typedef enum { PHASE_LOAD, PHASE_UPDATE, PHASE_DRAW, PHASE_TOOL } Phase;

// What a binding's result depends on, besides its arguments.
typedef enum {
    READS_ANYTHING, // or it changes the scene
    // Only what is alike in all loads with one seed and quality: the phase, the frame and input
    // (zero while loading), and the lists that track the objects it is given or makes.
    READS_FIXED,
    READS_FILES,       // through `files`, which tells of each
    READS_SIZE,        // the screen's
    READS_PARAM,       // one, by name
    READS_PARAM_NAMES, // which ones there are
} Reads;

typedef struct {
    void (*notice)(void *data, Reads reads, const char *name); // may be NULL
    void *data;
} ReadObserver;

// From fx.shot.
typedef struct {
    double duration_s; // 0 if the scene has none
    double fps;
} Shot;

// The mouse orbits the first camera made, unless another asks for it.
typedef struct {
    bool made, made_while_loading, asked_to_orbit;
    bool drawn;
    View drawn_view; // the one that orbits, without the orbit, as the scene last used it
} CameraChoice;

// What a scene has asked to know of its sound. None of it is state, so a rewind leaves it alone.
typedef struct {
    Texture *spectrum; // NULL until it is asked for
    bool spectrum_is_fresh;
    bool has_sounds, asked_for_listener, warned_of_crowd;
} Hearing;

typedef struct {
    // Given to the scene.
    Sandbox sandbox;
    Settings settings;
    DiskView *files;
    Overrides overrides;
    Phase phase;
    int64_t tick;
    Frame frame; // outside fx.draw, only its time and orbit are set
    Input input;
    ReadObserver observer;

    // Made by the scene.
    Params params;
    OpenPasses passes;
    KeptList kept;
    Followers followers;
    Doubts doubts;
    CameraChoice cameras;
    Shot shot;
    Voices voices;
    Hearing hearing;
    bool read_size_while_loading, has_orbit_camera;
    size_t unweighed_kib; // since the collector was last told
} Context;

// Completes a context that has its settings, its files and its sandbox's folder.
void context_init(Context *context);
// Closes the callback's passes, and warns of uniforms that no shader has.
void context_end_callback(Context *context);
void context_free(Context *context);

// A binding declares what it reads by how it asks for the context. The observer, which is fx.cache
// while it builds, hears of it. Bindings keep no state of their own, so nothing gets past.
static inline Context *context_reading_named(lua_State *L, Reads reads, const char *name) {
    Context *context = sandbox_of(L)->host;
    if (reads != READS_FIXED && context->observer.notice)
        context->observer.notice(context->observer.data, reads, name);
    return context;
}

static inline Context *context_reading(lua_State *L, Reads reads) {
    return context_reading_named(L, reads, "");
}

// Declares nothing, so fx.cache keeps no result that was built with this call.
static inline Context *context_of(lua_State *L) { return context_reading(L, READS_ANYTHING); }

// READS_SIZE for a script that learns the size, and so must be loaded again after a resize.
const Settings *context_learn_size(lua_State *L);

static inline Caller context_caller(lua_State *L) { return blame_caller(L); }

// Raises "<function>: <message>" at the caller's line.
int context_raise(lua_State *L, const char *function, const Error *err);
// Raises a message that already starts with its own "file:line:".
int context_raise_located(lua_State *L, const Error *err);

// Prints "file:line: warning: ..." to stderr, unless the scene is quiet.
void context_warn(lua_State *L, const char *format, ...) PRINTF_LIKE(2);

// Resolves the path at `index` from the caller's file through disk_view_find, or raises.
Path context_check_path(lua_State *L, int index, const char *function);

// Call before making a GPU object or a large C block for Lua to own, so that the collector keeps
// up.
void context_weigh(lua_State *L, size_t bytes);
