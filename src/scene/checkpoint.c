#include "scene/checkpoint.h"

#include "base/memory.h"
#include "gfx/driver.h"
#include "scene/heap_copy.h"

#include <math.h>
#include <stdlib.h>

typedef struct Rewinder {
    HeapCopy *base;    // NULL if the scene cannot be copied
    Error obstacle;    // empty if it has met none
    TextureSet owed;   // left out of the latest checkpoint restored, and not drawn since
    TextureSet caches; // drawn in one frame, and counted on in later ones
} Rewinder;

struct Checkpoint {
    Scene *scene;
    HeapCopy *heap;
    int width, height;
    int64_t tick, frames;
    Frame frame;
    Input input;
    Random update_random;
    CameraChoice cameras;
    bool has_orbit_camera, drew_into_kept;
    Overrides overrides, values; // of the parameters: as they were given, and as they stand
    KeptList kept;               // the textures themselves
    Voices voices;
};

void rewinder_destroy(Rewinder *rewinder) {
    if (!rewinder) return;
    heap_copy_destroy(rewinder->base);
    texture_set_free(&rewinder->owed);
    texture_set_free(&rewinder->caches);
    free(rewinder);
}

// Checkpoints count towards the scene's own limits, and must not be what makes it fail.
size_t checkpoint_budget(void) {
    double room = fmin(limit_get(LIMIT_LUA_MEMORY), limit_get(LIMIT_GPU_MEMORY)) / 4;
    return (size_t)fmin(limit_get(LIMIT_CHECKPOINT_MEMORY), fmin(room, (double)(SIZE_MAX / 2)));
}

typedef struct {
    HeapCopy *copy;
    HeapCopyDesc desc;
    Error *obstacle;
    bool complete;
} Taking;

static int take_heap(lua_State *L) {
    Taking *taking = lua_touserdata(L, 1);
    taking->complete = heap_copy_take(taking->copy, &taking->desc, taking->obstacle);
    return 0;
}

static HeapCopy *copy_heap(Scene *scene, HeapCopyDesc desc) {
    Taking taking = {heap_copy_create(scene->L), desc, &scene->rewinder->obstacle, false};
    Failure unused;
    if (vm_run(scene->L, take_heap, &taking, LIMIT_LOAD_TIME, &unused) && taking.complete)
        return taking.copy;
    heap_copy_destroy(taking.copy);
    return NULL;
}

// A trusted scene may hold open files, and may read the clock.
void checkpoint_prepare(Scene *scene) {
    if (scene->context.settings.access.trust || checkpoint_budget() < sizeof(Checkpoint) ||
        (double)vm_memory(scene->L) > limit_get(LIMIT_LUA_MEMORY) / 4 ||
        (double)gfx_memory() > limit_get(LIMIT_GPU_MEMORY) / 3)
        return;
    scene->rewinder = memory_zeroed(1, sizeof(Rewinder));
    scene->rewinder->base = copy_heap(scene, (HeapCopyDesc){0});
}

const char *checkpoint_obstacle(const Scene *scene) {
    const Rewinder *rewinder = scene->rewinder;
    return rewinder && *rewinder->obstacle.message ? rewinder->obstacle.message : NULL;
}

static KeptList share_kept(const KeptList *list) {
    KeptList shared = {0};
    for (size_t i = 0; i < list->count; i++) {
        Kept *kept = kept_add(&shared, list->items[i].name);
        kept->texture = texture_retain(list->items[i].texture);
        kept->claimed = list->items[i].claimed;
    }
    return shared;
}

Checkpoint *checkpoint_take(Scene *scene, CheckpointKind kind) {
    const Rewinder *rewinder = scene->rewinder;
    if (!rewinder || !rewinder->base || checkpoint_obstacle(scene)) return NULL;
    HeapCopyDesc desc = {.base = rewinder->base, .needed = &rewinder->caches};
    // A first frame also fills the caches.
    if (kind == CHECKPOINT_LEAN && scene->frames > 1) desc.passed_over = scene->latest_frame;
    HeapCopy *heap =
        copy_heap(scene, kind == CHECKPOINT_STATE ? (HeapCopyDesc){.state_only = true} : desc);
    if (!heap) return NULL;
    if (kind != CHECKPOINT_STATE) heap_copy_pass_over(heap, &rewinder->owed);
    const Context *context = &scene->context;
    Checkpoint *checkpoint = memory_zeroed(1, sizeof *checkpoint);
    *checkpoint = (Checkpoint){
        .scene = scene_retain(scene),
        .heap = heap,
        .width = context->settings.width,
        .height = context->settings.height,
        .tick = context->tick,
        .frame = context->frame,
        .input = context->input,
        .update_random = scene->update_random,
        .cameras = context->cameras,
        .has_orbit_camera = context->has_orbit_camera,
        .frames = scene->frames,
        .drew_into_kept = scene->drew_into_kept,
        .overrides = overrides_copy(&context->overrides),
        .kept = share_kept(&context->kept),
        .voices = voices_copy(&context->voices),
    };
    for (size_t i = 0; i < context->params.count; i++) {
        const Param *param = &context->params.items[i];
        overrides_set(&checkpoint->values, param->name, param->text);
    }
    return checkpoint;
}

static int put_heap_back(lua_State *L) {
    const Checkpoint *checkpoint = lua_touserdata(L, 1);
    heap_copy_put_back(checkpoint->scene->rewinder->base);
    heap_copy_put_back(checkpoint->heap);
    return 0;
}

static void restore_context(Context *context, const Checkpoint *checkpoint) {
    context->tick = checkpoint->tick;
    context->frame = checkpoint->frame;
    context->input = checkpoint->input;
    context->cameras = checkpoint->cameras;
    context->has_orbit_camera = checkpoint->has_orbit_camera;
    overrides_free(&context->overrides);
    context->overrides = overrides_copy(&checkpoint->overrides);
    kept_free(&context->kept);
    context->kept = share_kept(&checkpoint->kept);
    voices_free(&context->voices);
    context->voices = voices_copy(&checkpoint->voices);
    context->hearing.spectrum_is_fresh = false;
    for (size_t i = 0; i < context->params.count; i++) {
        Param *param = &context->params.items[i];
        Error unused; // it has had that value
        param_set(param, overrides_get(&checkpoint->values, param->name), &unused);
    }
}

bool checkpoint_restore(const Checkpoint *checkpoint) {
    Scene *scene = checkpoint->scene;
    restore_context(&scene->context, checkpoint);
    scene->update_random = checkpoint->update_random;
    scene->next_state_check = checkpoint->tick + 1;
    scene->frames = checkpoint->frames;
    scene->drew_into_kept = checkpoint->drew_into_kept;
    scene->latest_frame = (ContentSpan){0};
    TextureSet *owed = &scene->rewinder->owed;
    const TextureSet *left_out = heap_copy_passed_over(checkpoint->heap);
    texture_set_free(owed);
    for (size_t i = 0; i < left_out->count; i++) texture_set_add(owed, left_out->items[i]);
    Failure failure;
    return vm_run(scene->L, put_heap_back, (void *)checkpoint, LIMIT_LOAD_TIME, &failure) &&
           scene_resize(scene, checkpoint->width, checkpoint->height, &failure.error);
}

void checkpoint_destroy(Checkpoint *checkpoint) {
    if (!checkpoint) return;
    heap_copy_destroy(checkpoint->heap);
    overrides_free(&checkpoint->overrides);
    overrides_free(&checkpoint->values);
    kept_free(&checkpoint->kept);
    voices_free(&checkpoint->voices);
    scene_destroy(checkpoint->scene);
    free(checkpoint);
}

Scene *checkpoint_scene(const Checkpoint *checkpoint) { return checkpoint->scene; }

size_t checkpoint_bytes(const Checkpoint *checkpoint, const Checkpoint *beside) {
    return sizeof *checkpoint + heap_copy_bytes(checkpoint->heap, beside ? beside->heap : NULL);
}

bool checkpoint_confirm_frame(Scene *scene) {
    Rewinder *rewinder = scene->rewinder;
    if (!rewinder) return true;
    bool all_drawn = true;
    for (size_t i = 0; i < rewinder->owed.count; i++) {
        Texture *texture = rewinder->owed.items[i];
        if (texture_content_id(texture) > scene->latest_frame.after) continue;
        texture_set_add(&rewinder->caches, texture);
        all_drawn = false;
    }
    texture_set_free(&rewinder->owed);
    return all_drawn;
}

bool checkpoint_is_sound(const Checkpoint *checkpoint) {
    const TextureSet *left_out = heap_copy_passed_over(checkpoint->heap);
    for (size_t i = 0; i < left_out->count; i++)
        if (texture_set_has(&checkpoint->scene->rewinder->caches, left_out->items[i])) return false;
    return true;
}
