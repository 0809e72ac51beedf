#include "api/core/objects.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Kept *kept_find(const KeptList *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0) return &list->items[i];
    return NULL;
}

Kept *kept_add(KeptList *list, const char *name) {
    list->items = memory_grow(list->items, list->count, &list->capacity, sizeof *list->items);
    list->items[list->count] = (Kept){.name = memory_copy_text(name)};
    return &list->items[list->count++];
}

KeptList kept_copy(const KeptList *list) {
    KeptList copy = {0};
    for (size_t i = 0; i < list->count; i++)
        kept_add(&copy, list->items[i].name)->texture = texture_copy(list->items[i].texture);
    return copy;
}

void kept_free(KeptList *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        texture_release(list->items[i].texture);
    }
    free(list->items);
    *list = (KeptList){0};
}

static void close_passes(Objects *objects) {
    for (size_t i = 0; i < objects->pass_count; i++) pass_close(&objects->passes[i]);
    objects->pass_count = 0;
    objects->callback++;
}

void objects_free(Objects *objects) {
    close_passes(objects);
    kept_free(&objects->kept);
    for (size_t i = 0; i < objects->follower_count; i++)
        texture_release(objects->followers[i].texture);
    for (size_t i = 0; i < objects->doubted_count; i++) uniforms_release(objects->doubted[i]);
    free(objects->passes);
    free(objects->followers);
    free(objects->doubted);
}

void objects_prune(Objects *objects) {
    for (size_t i = objects->follower_count; i-- > 0;) {
        if (texture_is_shared(objects->followers[i].texture)) continue;
        texture_release(objects->followers[i].texture);
        objects->followers[i] = objects->followers[--objects->follower_count];
    }
}

int objects_scaled_side(int screen_side, double scale) {
    return (int)fmin(fmax(round(screen_side * scale), 1), 1e9);
}

void objects_follow_screen(Objects *objects, Texture *texture, double scale) {
    objects->followers = memory_grow(objects->followers, objects->follower_count,
                                     &objects->follower_capacity, sizeof *objects->followers);
    objects->followers[objects->follower_count++] = (Follower){texture_retain(texture), scale};
}

bool objects_follows_screen(const Objects *objects, const Texture *texture) {
    for (size_t i = 0; i < objects->follower_count; i++) {
        const Texture *follower = objects->followers[i].texture;
        if (follower == texture || texture_depth(follower) == texture) return true;
    }
    return false;
}

bool objects_resize(Objects *objects, int width, int height, Error *err) {
    objects_prune(objects);
    for (size_t i = 0; i < objects->follower_count; i++) {
        const Follower *follower = &objects->followers[i];
        if (!texture_resize(follower->texture, objects_scaled_side(width, follower->scale),
                            objects_scaled_side(height, follower->scale), err))
            return false;
    }
    return true;
}

void objects_watch_uniforms(Objects *objects, Uniforms *uniforms) {
    if (uniforms->watched || !uniforms->doubts) return;
    uniforms->watched = true;
    objects->doubted = memory_grow(objects->doubted, objects->doubted_count,
                                   &objects->doubted_capacity, sizeof(Uniforms *));
    objects->doubted[objects->doubted_count++] = uniforms_retain(uniforms);
}

static void warn_once(Context *context, const Uniform *uniform) {
    Objects *objects = context->objects;
    if (context->quiet || objects->warned_count == COUNT_OF(objects->warned)) return;
    for (size_t i = 0; i < objects->warned_count; i++)
        if (objects->warned[i] == uniform->key) return;
    objects->warned[objects->warned_count++] = uniform->key;
    fprintf(stderr, "%s: warning: no shader drawn with it has the uniform '%s'\n", uniform->origin,
            uniform->name);
}

// A name gets until the end of a frame to meet its shader, or until its set is dropped.
static void report_doubts(Context *context) {
    Objects *objects = context->objects;
    size_t remaining = 0;
    for (size_t i = 0; i < objects->doubted_count; i++) {
        Uniforms *uniforms = objects->doubted[i];
        bool dropped = uniforms->references == 1;
        for (size_t j = 0; (dropped || context->phase >= PHASE_DRAW) && j < uniforms->count; j++) {
            Uniform *uniform = &uniforms->items[j];
            if (!uniform->origin || !uniform->drawn) continue;
            warn_once(context, uniform);
            uniforms_settle_doubt(uniforms, uniform);
        }
        uniforms->watched = uniforms->doubts && !dropped;
        if (uniforms->watched)
            objects->doubted[remaining++] = uniforms;
        else
            uniforms_release(uniforms);
    }
    objects->doubted_count = remaining;
}

void objects_end_callback(Context *context) {
    Objects *objects = context->objects;
    close_passes(objects);
    report_doubts(context);
    if (context->phase == PHASE_LOAD) objects->camera_made_while_loading = objects->camera_made;
    objects->camera_made = objects->camera_made_while_loading;
}
