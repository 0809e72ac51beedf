#include "gfx/inspect/redraw.h"

#include "gfx/texture/storage.h"

static void release_targets(Redrawer *redrawer) {
    for (int i = 0; i < MAX_COLOR_TARGETS; i++) {
        texture_release(redrawer->colors[i]);
        redrawer->colors[i] = NULL;
    }
    texture_release(redrawer->depth);
    redrawer->depth = NULL;
}

void redraw_free(Redrawer *redrawer) {
    batch_shut_down(&redrawer->state);
    release_targets(redrawer);
}

void redraw_fit(Redrawer *redrawer, int draw) {
    const DrawLog *log = redrawer->log;
    TextureDesc desc = {.width = 1, .height = 1};
    if (draw != LOG_NONE) desc = log->passes[log->draws[draw].pass].desc;
    if (desc.width != redrawer->width || desc.height != redrawer->height) release_targets(redrawer);
    redrawer->width = desc.width;
    redrawer->height = desc.height;
    redrawer->upright = desc.shape == SHAPE_CUBE;
}

static Texture *ensure(const Redrawer *redrawer, Texture **slot, Format format, Error *err) {
    TextureDesc desc = {redrawer->width, redrawer->height, .format = format,
                        .sampling.filter = FILTER_NEAREST};
    if (!*slot) *slot = texture_create(&desc, err);
    return *slot;
}

static bool make_target(Redrawer *redrawer, int color_count, bool depth, Target *target,
                        Error *err) {
    *target = (Target){.color_count = color_count};
    for (int i = 0; i < color_count; i++) {
        target->colors[i] = ensure(redrawer, &redrawer->colors[i], FORMAT_RGBA32F, err);
        if (!target->colors[i]) return false;
    }
    if (depth) target->depth = ensure(redrawer, &redrawer->depth, FORMAT_DEPTH, err);
    return !depth || target->depth;
}

bool redraw_set_depth(Redrawer *redrawer, Texture *from, int layer, Error *err) {
    Target target;
    if (!make_target(redrawer, 0, true, &target, err)) return false;
    if (from && texture_desc(from)->shape == SHAPE_FLAT)
        return texture_assign(target.depth, from, err);
    if (!target_make_blank(&target, err)) return false;
    if (from) storage_copy_layer(texture_storage(target.depth), texture_storage(from), layer);
    return true;
}

static int row_of(const Redrawer *redrawer, Pixel pixel) {
    return redrawer->upright ? pixel.y : redrawer->height - 1 - pixel.y;
}

static void keep_to(const Redrawer *redrawer, Pixel pixel) {
    if (pixel.x == WHOLE_TARGET) return;
    glScissor(pixel.x, row_of(redrawer, pixel), 1, 1);
    glEnable(GL_SCISSOR_TEST);
}

bool redraw_clear(Redrawer *redrawer, int color_count, Pixel pixel, Error *err) {
    Target target;
    if (!make_target(redrawer, color_count, false, &target, err)) return false;
    gl_take_over();
    keep_to(redrawer, pixel);
    bool ok = batch_clear(&redrawer->state, &target, (const float[4]){0}, err);
    glDisable(GL_SCISSOR_TEST);
    return ok;
}

Values redraw_values(const DrawLog *log, int draw, const UniformList *list, Builtins *builtins) {
    static const UniformList none;
    *builtins = log->passes[log->draws[draw].pass].builtins;
    builtins->fill = log->draws[draw].use == USE_FILL;
    return (Values){list, &none, builtins, uniforms_next_stamp()};
}

Raster redraw_raster(const DrawLog *log, int draw) {
    const LoggedDraw *logged = &log->draws[draw];
    Raster raster = shader_raster(logged->shader);
    if (logged->use == USE_FILL) raster.cull = CULL_NONE;
    if (logged->use == USE_FILL || !log->passes[logged->pass].has_depth) raster.depth = DEPTH_OFF;
    return raster;
}

bool redraw(Redrawer *redrawer, const Redraw *desc, Error *err) {
    const LoggedDraw *draw = &redrawer->log->draws[desc->draw];
    UniformList list = {desc->extra ? 2 : 1, {draw->uniforms, desc->extra}};
    Builtins builtins;
    Target target;
    BatchDesc batch = {&target,
                       draw->mesh,
                       draw->shader,
                       desc->program,
                       redraw_values(redrawer->log, desc->draw, &list, &builtins),
                       redraw_raster(redrawer->log, desc->draw),
                       .clipped = draw->use == USE_CLIPPED && !desc->one_vertex,
                       .mirrored = draw->mirrored};
    batch.raster.blend = desc->blend;
    if (!desc->depth) batch.raster.depth = DEPTH_OFF;
    if (!make_target(redrawer, desc->color_count, batch.raster.depth != DEPTH_OFF, &target, err))
        return false;
    gl_take_over();
    if (!batch_begin(&redrawer->state, &batch, err)) return false;
    keep_to(redrawer, desc->pixel);
    if (desc->one_vertex) { // the last instance lands on top
        batch_bind_single(&redrawer->state, draw->model);
        glDrawArraysInstanced(GL_POINTS, desc->vertex, 1, desc->instance + 1);
    } else {
        batch_draw_instances(&redrawer->state, draw->instances, draw->model);
    }
    glDisable(GL_SCISSOR_TEST);
    gl_take_over();
    return gl_check_kept(err);
}

void redraw_read(Redrawer *redrawer, int color, Pixel pixel, float rgba[4]) {
    storage_bind_for_reading(texture_storage(redrawer->colors[color]), 0, 0);
    glReadPixels(pixel.x, row_of(redrawer, pixel), 1, 1, GL_RGBA, GL_FLOAT, rgba);
}
