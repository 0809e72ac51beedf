// What the bindings know about the scene that calls them. src/scene owns it and keeps it current.
#pragma once

#include "api/core/params.h"
#include "base/random.h"
#include "gfx/texture.h"
#include "os/disk_view.h"
#include "window/input.h"

#include <lua.h>

enum { TICKS_PER_SECOND = 60 };

typedef enum { QUALITY_HIGH, QUALITY_MEDIUM, QUALITY_LOW } Quality;
extern const char *const QUALITY_NAMES[];

typedef struct {
    int width, height;
    int64_t seed;
    Quality quality;
    Access access;
} Settings;

// PHASE_TOOL is the panel's and the test runner's, and may do all that the others may.
typedef enum { PHASE_LOAD, PHASE_UPDATE, PHASE_DRAW, PHASE_TOOL } Phase;

// The user's offset to the orbiting camera. Zero leaves it alone.
typedef struct {
    double yaw, pitch; // radians about the target; positive moves the eye right and up
    double zoom;       // the distance is multiplied by exp(zoom)
    double pan[2];     // right and up, in distances to the target
} Orbit;

// What one call of fx.draw is for.
typedef struct {
    Texture *screen; // of the scene's size, with depth
    double time;     // s
    Orbit orbit;
    int sample;       // with --samples, from 0
    double jitter[2]; // pixels
} Frame;

typedef struct Context {
    Settings settings;
    Phase phase;
    int64_t tick;
    Frame frame; // outside fx.draw, only its time and orbit are set
    Input input;
    Random *random; // the stream behind math.random
    DiskView *files;
    Path folder; // the scene's own

    Params params;
    Overrides overrides;
    bool read_size_while_loading;
    bool has_orbit_camera;
    bool quiet; // print and warnings say nothing

    struct Cache *cache;     // for fx.cache; may be NULL
    struct Objects *objects; // the passes and textures that the scene has open
    struct Vm *vm;           // the sandbox's own
} Context;

// Coroutines inherit it.
static inline Context *context_of(lua_State *L) { return *(Context **)lua_getextraspace(L); }

// The innermost running Lua function that is the user's rather than our library's, or else the
// innermost of all. `file` is NULL if there is none.
typedef struct {
    const char *file;
    int line;
} Caller;
Caller context_caller(lua_State *L);

// Whether the Lua function that called the running binding is our library's.
bool context_called_by_library(lua_State *L);

// Raises "<function>: <message>" at the caller's line.
int context_raise(lua_State *L, const char *function, const Error *err);
// Raises a message that already starts with its own "file:line:".
int context_raise_located(lua_State *L, const Error *err);

// Prints "file:line: warning: ..." to stderr, unless the scene is quiet.
void context_warn(lua_State *L, const char *format, ...) PRINTF_LIKE(2);

// Call when a script learns the screen's size, by whatever route.
void context_note_size(Context *context);

// Resolves the path at `index` from the caller's file through disk_view_find, or raises.
Path context_check_path(lua_State *L, int index, const char *function);

// Call before making a GPU object or a large C block for Lua to own, so that the collector keeps
// up.
void context_weigh(lua_State *L, size_t bytes);
