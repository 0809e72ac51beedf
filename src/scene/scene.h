// One load of a scene's files: a Lua state with `fx`, which can tick and draw.
#pragma once

#include "api/core/context.h"
#include "api/core/params.h"
#include "lua/vm.h"

typedef struct Scene Scene;

// What survives a reload: the tick, update's random stream, its voices, fx.state and the kept
// textures, also those that the present version of the scene does not ask for.
typedef struct Carryover Carryover;

typedef struct {
    const char *path; // from locate_scene
    Settings settings;
    const Overrides *overrides; // may be NULL
    const Carryover *resume;    // NULL starts from tick 0; must last until scene_load returns
    struct Cache *cache;        // may be NULL
    bool quiet;                 // drops what it prints, and its warnings
} SceneDesc;

// Runs nothing yet. After a failure, a scene still knows the files that it read or missed.
Scene *scene_create(const SceneDesc *desc);
Scene *scene_retain(Scene *scene);
void scene_destroy(Scene *scene); // once for each reference; takes NULL
void scene_set_quiet(Scene *scene, bool quiet);

// Runs the scene's file. Overrides that no parameter accepts are passed over.
bool scene_load(Scene *scene, Failure *failure);
// In place of scene_load, and without OpenGL: runs the file until it first builds something. That
// is enough to learn the parameters of a bundled scene, which come first.
void scene_load_params(Scene *scene);
// Fails, as bad usage, on the first override that was passed over.
bool scene_check_overrides(const Scene *scene, Failure *failure);

bool scene_tick(Scene *scene, const Input *input, Failure *failure);
bool scene_draw(Scene *scene, const Frame *frame, Failure *failure);
// A replay does not draw, so what a frame leaves behind is not in it.
bool scene_has_drawn(const Scene *scene);
bool scene_drew_into_kept(const Scene *scene);

// For our own tools, in place of scene_load: runs `function` as vm_run does, with `fx` ready and in
// PHASE_TOOL. `frame` may be NULL, and then there is no screen.
bool scene_run_tool(Scene *scene, lua_CFunction function, void *data, const Frame *frame,
                    Limit time_limit, Failure *failure);

// NULL text restores the default. Whether the scene must restart is in the Param.
bool scene_set_param(Scene *scene, const char *name, const char *text, Error *err);
// Resizes the textures that follow the screen. Whether the scene must reload is in the Context.
bool scene_resize(Scene *scene, int width, int height, Error *err);

// The orbit that camera:ray sees in the ticks that follow.
void scene_set_orbit(Scene *scene, Orbit orbit);

Listener scene_listener(Scene *scene);
size_t scene_lua_memory(const Scene *scene); // bytes
const Context *scene_context(const Scene *scene);
// Packs a table of all the fx.state tables by name. The nameless one is under "".
bool scene_pack_state(Scene *scene, Buffer *bytes, Failure *failure);
Texture *scene_kept_texture(const Scene *scene, const char *name); // NULL if there is none

Carryover *scene_carry_over(Scene *scene, Failure *failure);
size_t carryover_state_size(const Carryover *carryover); // bytes of fx.state
void carryover_destroy(Carryover *carryover);            // takes NULL

// The updates that come before the frame at `seconds`.
int64_t scene_ticks_before(double seconds);
// A texture for Frame.screen.
Texture *scene_create_screen(int width, int height, Error *err);
