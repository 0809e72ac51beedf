// What a scene has open on the C side: its passes, and the textures and uniforms that need minding.
#pragma once

#include "api/core/context.h"
#include "gfx/pass.h"

typedef struct {
    char *name;
    Texture *texture;
    bool claimed; // by this load, rather than only carried over from an earlier one
} Kept;

typedef struct {
    Kept *items;
    size_t count, capacity;
} KeptList;

Kept *kept_find(const KeptList *list, const char *name);
KeptList kept_copy(const KeptList *list); // the pixels as they are now, all unclaimed
Kept *kept_add(KeptList *list, const char *name);
void kept_free(KeptList *list);

typedef struct {
    Texture *texture;
    double scale;
} Follower;

typedef struct Objects {
    Pass *passes; // of the running callback
    size_t pass_count, pass_capacity;
    uint64_t callback; // counts them, so that a stale fx.Pass can be told
    bool screen_cleared;
    size_t unweighed_kib; // made since the collector was last told

    KeptList kept;
    Follower *followers; // of the screen's size
    size_t follower_count, follower_capacity;

    Uniforms **doubted;
    size_t doubted_count, doubted_capacity;
    uint64_t warned[64]; // the keys of uniforms
    size_t warned_count;

    bool camera_made, camera_made_while_loading, camera_asked_to_orbit;
} Objects;

void objects_free(Objects *objects);
// Ends a callback: closes its passes, and warns of uniforms that no shader has.
void objects_end_callback(Context *context);
// Lets go of textures that nothing else holds.
void objects_prune(Objects *objects);

int objects_scaled_side(int screen_side, double scale);
void objects_follow_screen(Objects *objects, Texture *texture, double scale);
bool objects_follows_screen(const Objects *objects, const Texture *texture);
bool objects_resize(Objects *objects, int width, int height, Error *err);
void objects_watch_uniforms(Objects *objects, Uniforms *uniforms);
