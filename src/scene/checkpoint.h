// All that a scene holds at one tick. It goes back into the same scene, so nothing is loaded again
// and nothing is lost, be it in fx.state or not. Only a coroutine cannot be copied.
#pragma once

#include "scene/scene.h"

typedef struct Checkpoint Checkpoint;

typedef enum {
    CHECKPOINT_WHOLE,
    CHECKPOINT_LEAN,  // without the textures that the latest frame drew, since the next will too
    CHECKPOINT_STATE, // only what a save would carry over; the rest goes back to how it was loaded
} CheckpointKind;

// Call it just after the load. Checkpoints then hold only what has changed since.
void checkpoint_prepare(Scene *scene);
// NULL if the scene was not prepared, if memory is short, or if it holds an obstacle.
Checkpoint *checkpoint_take(Scene *scene, CheckpointKind kind);
const char *checkpoint_obstacle(const Scene *scene); // the first one met, or NULL
// After a failure the scene is good only for going back to another checkpoint.
bool checkpoint_restore(const Checkpoint *checkpoint);
void checkpoint_destroy(Checkpoint *checkpoint); // takes NULL

Scene *checkpoint_scene(const Checkpoint *checkpoint); // which it keeps alive
// Without the pixels that it shares with `beside`, which may be NULL.
size_t checkpoint_bytes(const Checkpoint *checkpoint, const Checkpoint *beside);
size_t checkpoint_budget(void); // bytes for all of one run's

// Call it after the first frame since a restore. False if that frame did not draw a texture that
// the checkpoint had left out. Such a texture is a cache: later checkpoints hold it, and those
// that lack it are no longer sound.
bool checkpoint_confirm_frame(Scene *scene);
bool checkpoint_is_sound(const Checkpoint *checkpoint);
