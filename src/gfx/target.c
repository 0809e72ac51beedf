#include "gfx/target.h"

#include "gfx/batch.h"
#include "gfx/gfx.h"
#include "gfx/storage.h"

#include <string.h>

typedef struct {
    const Storage *storages[MAX_COLOR_TARGETS + 1]; // depth is the last
    int layer, mip;
} Attached;

static Attached attached; // all zero while unknown

static Texture *texture_at(const Target *target, int index) {
    if (index == MAX_COLOR_TARGETS) return target->depth;
    return index < target->color_count ? target->colors[index] : NULL;
}

Texture *target_first(const Target *target) {
    return target->color_count ? target->colors[0] : target->depth;
}

void target_size(const Target *target, int *width, int *height) {
    const TextureDesc *desc = texture_desc(target_first(target));
    *width = texture_mip_side(desc->width, target->mip);
    *height = texture_mip_side(desc->height, target->mip);
}

bool target_holds(const Target *target, const Texture *texture) {
    for (int i = 0; i < target->color_count; i++)
        if (target->colors[i] == texture) return true;
    return target->depth == texture;
}

bool target_check(const Target *target, Error *err) {
    if (!target_first(target)) return error_set(err, "there is nothing to draw into");
    const TextureDesc *first = texture_desc(target_first(target));
    for (int i = 0; i <= MAX_COLOR_TARGETS; i++) {
        Texture *texture = texture_at(target, i);
        if (!texture) continue;
        const TextureDesc *desc = texture_desc(texture);
        if ((desc->format == FORMAT_DEPTH) != (i == MAX_COLOR_TARGETS))
            return error_set(err, "a depth buffer, and nothing else, needs the format \"depth\"");
        if (desc->width != first->width || desc->height != first->height)
            return error_set(err, "the targets differ in size: %dx%d and %dx%d", first->width,
                             first->height, desc->width, desc->height);
        if (desc->shape != first->shape ||
            (desc->samples > 1 ? desc->samples : 1) != (first->samples > 1 ? first->samples : 1))
            return error_set(err, "the targets differ in shape or in samples");
        if (target->mip >= texture_mip_count(desc))
            return error_set(err, "the target has no mip %d%s", target->mip,
                             desc->sampling.mipmaps ? "" : " (make it with mipmaps = true)");
        if (target->layer >= texture_layer_count(desc, target->mip))
            return error_set(err, "the target has no slice %d", target->layer + 1);
        for (int j = 0; j < i; j++)
            if (texture_at(target, j) == texture) return error_set(err, "a target is listed twice");
    }
    return true;
}

static void attach(const Target *target, const Attached *wanted) {
    storage_bind_framebuffer(texture_storage(target_first(target)));
    GLenum buffers[MAX_COLOR_TARGETS] = {GL_NONE};
    for (int i = 0; i <= MAX_COLOR_TARGETS; i++) {
        GLenum point =
            i == MAX_COLOR_TARGETS ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0 + (GLenum)i;
        if (wanted->storages[i])
            storage_attach(wanted->storages[i], point, target->layer, target->mip);
        else
            glFramebufferTexture(GL_FRAMEBUFFER, point, 0, 0);
        if (i < target->color_count) buffers[i] = point;
    }
    glDrawBuffers(target->color_count ? target->color_count : 1, buffers);
    glReadBuffer(GL_NONE);
    int width, height;
    target_size(target, &width, &height);
    glViewport(0, 0, width, height);
    attached = *wanted;
}

static bool bind(const Target *target, bool clears_color, bool clears_depth, Error *err) {
    Attached wanted = {.layer = target->layer, .mip = target->mip};
    for (int i = 0; i <= MAX_COLOR_TARGETS; i++) {
        Texture *texture = texture_at(target, i);
        if (!texture) continue;
        bool whole = (i == MAX_COLOR_TARGETS ? clears_depth : clears_color) && target->mip == 0 &&
                     texture_desc(texture)->shape == SHAPE_FLAT;
        Storage *storage = texture_own_storage(texture, whole, err);
        if (!storage) return false;
        storage_begin_drawing(storage, target->mip, whole);
        wanted.storages[i] = storage;
    }
    if (memcmp(&wanted, &attached, sizeof wanted) != 0) attach(target, &wanted);
    return true;
}

bool target_bind(const Target *target, bool covers, Error *err) {
    if (!covers || target->color_count != 1) return bind(target, false, false, err);
    Target used = *target;
    if (used.depth && texture_storage(used.depth)->blank) used.depth = NULL;
    return bind(&used, true, false, err);
}

bool target_make_blank(const Target *target, Error *err) {
    batch_flush();
    for (int i = 0; i <= MAX_COLOR_TARGETS; i++) {
        Texture *texture = texture_at(target, i);
        if (!texture) continue;
        Storage *storage = texture_own_storage(texture, true, err);
        if (!storage) return false;
        storage_make_blank(storage);
    }
    return true;
}

bool target_clear(const Target *target, const float *color, Error *err) {
    batch_flush();
    if (!bind(target, color != NULL, true, err)) return false;
    batch_prepare_clear();
    if (color) glClearColor(color[0], color[1], color[2], color[3]);
    glClear((color ? GL_COLOR_BUFFER_BIT : 0) | GL_DEPTH_BUFFER_BIT);
    return true;
}

void target_forget(void) { attached = (Attached){0}; }
