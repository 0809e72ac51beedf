#include "gfx/inspect/draw_log.h"

#include "base/hash.h"
#include "base/memory.h"
#include "gfx/driver.h"
#include "gfx/shader/program.h"
#include "gfx/texture/storage.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DRAWS = 200000, MAX_BYTES = 1 << 30 };
enum { HEADROOM_BYTES = 256 << 20 }; // left to the scene, whose draws must not fail for the log

static struct {
    DrawLog *log;
    size_t memory_before;
    uint64_t uniforms_key; // of the last draw
    bool pending;          // the last draw is not made yet
} writing;

// A draw cannot sample its own target, so that is left out of both of these.
static uint64_t hash_textures(uint64_t hash, const Value *value, const Target *target) {
    for (int i = 0; value_has_items(value) && i < value->count; i++)
        hash = hash_textures(hash, &value->items[i], target);
    if (!value_has_texture(value) || target_holds(target, value->texture)) return hash;
    uint64_t id = texture_content_id(value->texture);
    return hash_bytes(hash, &id, sizeof id);
}

static bool copy_value(Value *to, const Value *from, const Target *target) {
    Error ignored;
    if (value_has_texture(from)) {
        if (!target_holds(target, from->texture))
            *to = (Value){from->kind, .texture = texture_copy(from->texture),
                          .sampling = from->sampling};
    } else if (!value_create(to, from->kind, from->count, &ignored)) {
        return false;
    }
    to->name = from->name ? memory_copy_text(from->name) : NULL;
    if (value_is_numeric(from))
        memcpy(value_numbers(to), value_numbers(from), (size_t)from->count * sizeof(double));
    for (int i = 0; value_has_items(from) && i < from->count; i++)
        if (!copy_value(&to->items[i], &from->items[i], target)) return false;
    return true;
}

static uint64_t hash_list(uint64_t hash, const UniformList *list, const Target *target) {
    for (int i = 0; i < list->count; i++) {
        const Uniforms *set = list->items[i];
        hash = hash_bytes(hash, &set->stamp, sizeof set->stamp);
        for (size_t j = 0; j < set->count; j++)
            hash = hash_textures(hash, &set->items[j].value, target);
    }
    return hash;
}

// Also those that the driver dropped, since an expression may ask for them.
static bool copy_list(Uniforms *to, const UniformList *list, const Program *program,
                      const Target *target) {
    for (int i = 0; i < list->count; i++) {
        for (size_t j = 0; j < list->items[i]->count; j++) {
            const Uniform *from = &list->items[i]->items[j];
            if (from->value.kind == VALUE_NONE || !program_mentions(program, from->key) ||
                uniforms_find(to, from->key))
                continue;
            Error ignored;
            Value value = {0};
            Uniform *copy = uniforms_add(to, from->name, NULL, &ignored);
            if (!copy) return false;
            bool whole = copy_value(&value, &from->value, target);
            uniforms_assign(to, copy, &value);
            if (!whole) return false;
        }
    }
    return true;
}

static Uniforms *copy_uniforms(DrawLog *log, const Pass *pass, const Draw *draw) {
    uint64_t key = hash_list(pass->stamp, &draw->uniforms, &pass->target);
    key = hash_list(key, &pass->uniforms, &pass->target);
    const LoggedDraw *last = log->draw_count ? &log->draws[log->draw_count - 1] : NULL;
    if (last && last->shader == draw->shader && key == writing.uniforms_key)
        return uniforms_retain(last->uniforms);
    writing.uniforms_key = key;
    Error ignored; // the plain program is linked when the shader is made
    const Program *program = shader_program(draw->shader, USE_PLAIN, &ignored);
    Uniforms *copy = uniforms_create();
    log->cut_short = !copy_list(copy, &draw->uniforms, program, &pass->target) ||
                     !copy_list(copy, &pass->uniforms, program, &pass->target);
    return copy;
}

static int note_pass(DrawLog *log, const Pass *pass) {
    if (log->pass_count && log->passes[log->pass_count - 1].stamp == pass->stamp)
        return (int)log->pass_count - 1;
    const Target *target = &pass->target;
    log->passes =
        memory_grow(log->passes, log->pass_count, &log->pass_capacity, sizeof(LoggedPass));
    LoggedPass *logged = &log->passes[log->pass_count];
    *logged = (LoggedPass){.stamp = pass->stamp,
                           .builtins = pass->builtins,
                           .desc = *texture_desc(target_first(target)),
                           .color_count = target->color_count,
                           .layer = target->layer,
                           .has_depth = target->depth != NULL};
    memcpy(logged->name, pass->name, sizeof pass->name);
    target_size(target, &logged->desc.width, &logged->desc.height);
    return (int)log->pass_count++;
}

static const char *note_file(DrawLog *log, const char *file) {
    for (size_t i = log->file_count; i-- > 0;)
        if (strcmp(log->files[i], file) == 0) return log->files[i];
    log->files = memory_grow(log->files, log->file_count, &log->file_capacity, sizeof(char *));
    return log->files[log->file_count++] = memory_copy_text(file);
}

static void note_depth(const DrawLog *log, LoggedDraw *logged, const Target *target) {
    logged->depth_parent = LOG_NONE;
    if (!target->depth || texture_storage(target->depth)->blank) return;
    for (size_t i = log->draw_count; i-- > 0;) {
        const LoggedDraw *earlier = &log->draws[i];
        if (earlier->depth_left != texture_content_id(target->depth) ||
            log->passes[earlier->pass].layer != target->layer)
            continue;
        logged->depth_parent = (int)i;
        return;
    }
    logged->depth_copy = texture_copy(target->depth);
}

static bool has_room(const DrawLog *log) {
    Error ignored;
    if (log->draw_count == MAX_DRAWS || gfx_memory() > writing.memory_before + MAX_BYTES ||
        !gfx_memory_reserve(HEADROOM_BYTES, &ignored))
        return false;
    gfx_memory_return(HEADROOM_BYTES);
    return true;
}

static void before(const Pass *pass, const Draw *draw, Use use, int instances) {
    DrawLog *log = writing.log;
    log->cut_short = log->cut_short || !has_room(log);
    writing.pending = !log->cut_short && instances;
    if (!writing.pending) return;
    Blame blame;
    blame.file[0] = '\0';
    blame.line = 0;
    if (pass->locate) pass->locate(pass->caller, &blame);
    LoggedDraw logged = {.pass = note_pass(log, pass),
                         .file = note_file(log, blame.file),
                         .line = blame.line,
                         .mesh = mesh_retain(draw->mesh),
                         .shader = shader_retain(draw->shader),
                         .uniforms = copy_uniforms(log, pass, draw),
                         .use = use,
                         .instances = instances,
                         .mirrored = use != USE_FILL && pass_mirrors(pass, draw)};
    memcpy(logged.model, draw->model, sizeof logged.model);
    note_depth(log, &logged, &pass->target);
    log->draws = memory_grow(log->draws, log->draw_count, &log->draw_capacity, sizeof logged);
    log->draws[log->draw_count++] = logged;
}

static void drop_last(DrawLog *log) {
    LoggedDraw *draw = &log->draws[--log->draw_count];
    mesh_release(draw->mesh);
    shader_release(draw->shader);
    uniforms_release(draw->uniforms);
    texture_release(draw->depth_copy);
}

static void after(const Pass *pass, bool drawn) {
    DrawLog *log = writing.log;
    if (!writing.pending) return;
    if (!drawn || log->cut_short) {
        drop_last(log);
        writing.uniforms_key = 0;
    } else if (pass->target.depth) {
        log->draws[log->draw_count - 1].depth_left = texture_content_id(pass->target.depth);
    }
}

void draw_log_begin(void) {
    static const PassObserver observer = {before, after};
    draw_log_destroy(draw_log_end());
    writing.log = memory_zeroed(1, sizeof(DrawLog));
    writing.memory_before = gfx_memory();
    pass_observe(&observer);
}

DrawLog *draw_log_end(void) {
    DrawLog *log = writing.log;
    writing.log = NULL;
    pass_observe(NULL);
    return log;
}

void draw_log_destroy(DrawLog *log) {
    if (!log) return;
    while (log->draw_count) drop_last(log);
    for (size_t i = 0; i < log->file_count; i++) free(log->files[i]);
    free(log->files);
    free(log->draws);
    free(log->passes);
    free(log);
}
