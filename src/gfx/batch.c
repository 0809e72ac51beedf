#include "gfx/batch.h"

#include "base/hash.h"
#include "gfx/format.h"
#include "gfx/gfx.h"
#include "gfx/merge.h"
#include "gfx/mesh_gl.h"
#include "gfx/profile_gl.h"
#include "gfx/sampler.h"
#include "gfx/storage.h"
#include "os/untimed.h"

#include <string.h>

enum { MAX_FLOATS = 2048 * 16 }; // 128 KiB of instances stay in the processor's cache

static struct {
    bool open;
    Mesh *mesh;
    Program *program;
    const Inputs *inputs;
    bool may_merge;
    float eye[3];
    Carried carried;
    float carried_values[MAX_CARRIED][4];
    int count;
    float instances[MAX_FLOATS];
} batch;

// What OpenGL is known to have. All zero after gl_take_over.
static struct {
    bool ours, raster_known, model_known;
    const Program *program;
    Raster raster;
    bool clipped, mirrored, point_size;
    GLuint textures[MAX_UNITS], samplers[MAX_UNITS];
    int units_used, unflushed_batches;
    GLint model_location;
    float model[16];
} known;

static GLuint instance_buffer;
static Mesh *quad;

static void enable(GLenum feature, bool on) { (on ? glEnable : glDisable)(feature); }

static void set_blend(Blend blend) {
    static const GLenum factors[][4] = {
        [BLEND_REPLACE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        [BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_PREMULTIPLIED] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ZERO, GL_DST_ALPHA, GL_ZERO},
        [BLEND_MIN] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [BLEND_MAX] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
    };
    bool blends = blend != BLEND_NONE && blend != BLEND_COVERAGE;
    enable(GL_SAMPLE_ALPHA_TO_COVERAGE, blend == BLEND_COVERAGE);
    enable(GL_BLEND, blends);
    if (!blends) return;
    glBlendEquation(blend == BLEND_MIN ? GL_MIN : blend == BLEND_MAX ? GL_MAX : GL_FUNC_ADD);
    glBlendFuncSeparate(factors[blend][0], factors[blend][1], factors[blend][2], factors[blend][3]);
}

static void set_raster(Raster raster, bool clipped, bool mirrored, bool point_size) {
    if (known.raster_known && memcmp(&raster, &known.raster, sizeof raster) == 0 &&
        clipped == known.clipped && mirrored == known.mirrored && point_size == known.point_size)
        return;
    set_blend(raster.blend);
    enable(GL_DEPTH_TEST, raster.depth != DEPTH_OFF);
    glDepthMask(raster.depth != DEPTH_TEST);
    enable(GL_CULL_FACE, raster.cull != CULL_NONE);
    glCullFace(raster.cull == CULL_FRONT ? GL_FRONT : GL_BACK);
    glFrontFace(mirrored ? GL_CW : GL_CCW);
    enable(GL_CLIP_DISTANCE0, clipped);
    enable(GL_PROGRAM_POINT_SIZE, point_size);
    known.raster_known = true;
    known.raster = raster;
    known.clipped = clipped;
    known.mirrored = mirrored;
    known.point_size = point_size;
}

static void set_plain_raster(void) {
    set_raster((Raster){.depth = DEPTH_OFF}, false, false, false);
}

static void claim(void) {
    if (!known.ours) glEnable(GL_FRAMEBUFFER_SRGB); // affects only targets of that format
    known.ours = true;
}

void gl_take_over(void) {
    batch_flush();
    target_forget();
    if (!known.ours) return;
    set_plain_raster();
    glDisable(GL_FRAMEBUFFER_SRGB);
    for (int unit = 0; unit < known.units_used; unit++) glBindSampler((GLuint)unit, 0);
    glActiveTexture(GL_TEXTURE0);
    memset(&known, 0, sizeof known);
}

void batch_prepare_clear(void) {
    claim();
    set_plain_raster(); // a clear obeys the depth mask
}

// NOLINTBEGIN(clang-analyzer-core.CallAndMessage): between them, the slots fill every unit
static bool choose_textures(const BatchDesc *desc, Unit *units, Error *err) {
    const Program *program = desc->program;
    for (int i = 0; i < program->sampler_slot_count; i++)
        if (!slot_choose_textures(&program->slots[i], &desc->values, units, err)) return false;
    for (int i = 0; i < program->unit_count; i++) {
        if (target_holds(desc->target, units[i].texture))
            return error_set(err,
                             "uniform '%s' samples the pass's own target; draw into a second "
                             "texture, then swap them",
                             units[i].slot->name);
        storage_begin_sampling(texture_storage(units[i].texture));
    }
    return true;
}

static void bind_textures(const Unit *units, int count) {
    for (int i = 0; i < count; i++) {
        const Storage *storage = texture_storage(units[i].texture);
        GLuint sampler = sampler_get(units[i].sampling, units[i].slot->type->shadow);
        if (known.textures[i] != storage->name) {
            glActiveTexture(GL_TEXTURE0 + (GLenum)i);
            glBindTexture(shape_target(storage->desc.shape), storage->name);
        }
        if (known.samplers[i] != sampler) glBindSampler((GLuint)i, sampler);
        known.textures[i] = storage->name;
        known.samplers[i] = sampler;
    }
    if (count > known.units_used) known.units_used = count;
}

bool batch_has_textures(const Values *values) {
    const Program *program = batch.program;
    Unit units[MAX_UNITS];
    Error ignored; // the next batch reports it
    for (int i = 0; i < program->sampler_slot_count; i++)
        if (!slot_choose_textures(&program->slots[i], values, units, &ignored)) return false;
    for (int i = 0; i < program->unit_count; i++)
        if (known.textures[i] != texture_storage(units[i].texture)->name ||
            known.samplers[i] != sampler_get(units[i].sampling, units[i].slot->type->shadow))
            return false;
    return batch.open; // making a blank texture may have ended it
}

// NOLINTEND(clang-analyzer-core.CallAndMessage)

static void settle_doubts(const UniformList *list, const Program *program) {
    for (int i = 0; i < list->count; i++) {
        Uniforms *uniforms = list->items[i];
        for (size_t j = 0; uniforms->doubts && j < uniforms->count; j++) {
            Uniform *uniform = &uniforms->items[j];
            uniform->drawn = true;
            if (uniform->origin && program_mentions(program, uniform->key))
                uniforms_settle_doubt(uniforms, uniform);
        }
    }
}

// llvmpipe stores some 20 KiB of state with each change, and starts no pixel until it is flushed. A
// few at a time stay in the processor's cache, and keep its threads busy.
static void feed_software_renderer(void) {
    const int most_batches = 20;
    if (!gfx_info()->software || ++known.unflushed_batches < most_batches) return;
    known.unflushed_batches = 0;
    glFlush();
}

static bool is_perspective(const Builtins *builtins) {
    const float *view = builtins->view, *lens = builtins->projection;
    bool affine = view[3] == 0 && view[7] == 0 && view[11] == 0 && view[15] == 1;
    return affine && lens[3] == 0 && lens[7] == 0 && lens[11] < 0 && lens[12] == 0 &&
           lens[13] == 0 && lens[15] == 0;
}

// Whether the camera's place alone decides which triangles are culled, and no shader counts them.
static bool may_merge(const BatchDesc *desc) {
    if (!gfx_info()->software || !desc->default_vertex || desc->raster.cull != CULL_BACK ||
        desc->carried.count || desc->program->reads_primitive_id ||
        !is_perspective(desc->values.builtins))
        return false;
    const Slot *slot = program_find_slot(desc->program, hash_text(0, "u_view_projection"));
    return slot && !slot_is_given(slot, &desc->values);
}

static bool is_opaque_fill(const BatchDesc *desc) {
    return desc->values.builtins->fill && desc->raster.blend == BLEND_NONE;
}

// llvmpipe compiles an opaque shader twice, the second time to skip reading its target. A small
// target never repays that.
static Raster quickest_raster(const BatchDesc *desc) {
    const int few_pixels = 256 * 256;
    Raster raster = desc->raster;
    if (!gfx_info()->software || !is_opaque_fill(desc)) return raster;
    const float *size = desc->values.builtins->resolution;
    if (size[0] * size[1] <= (float)few_pixels) raster.blend = BLEND_REPLACE;
    return raster;
}

static bool upload_uniforms(Program *program, const Values *values, Error *err) {
    claim();
    if (known.program != program) glUseProgram(program->name);
    known.program = program;
    for (int i = program->sampler_slot_count; i < program->slot_count; i++)
        if (!slot_upload(&program->slots[i], values, err)) return false;
    return true;
}

bool batch_carry(const Values *values, Error *err) {
    for (int i = 0; i < batch.carried.count; i++) {
        Slot *slot = batch.carried.slots[i];
        if (!slot_stage(slot, values, err)) {
            batch_flush();
            return false;
        }
        for (int j = 0; j < slot->type->components; j++)
            batch.carried_values[i][j] = slot->staged[j].real;
    }
    settle_doubts(values->draw, batch.program);
    settle_doubts(values->pass, batch.program);
    return true;
}

bool batch_begin(const BatchDesc *desc, Error *err) {
    Program *program = desc->program;
    Unit units[MAX_UNITS];
    batch_flush();
    feed_software_renderer();
    bool covers = is_opaque_fill(desc) && program->always_writes;
    // The target comes last: one that is covered skips its clear, so the draw must not fail after.
    if (!mesh_feeds(desc->mesh, &program->inputs, err) || !choose_textures(desc, units, err) ||
        !upload_uniforms(program, &desc->values, err) || !target_bind(desc->target, covers, err))
        return false;
    claim(); // readying a target can take OpenGL over, which leaves the program in use
    bind_textures(units, program->unit_count);
    set_raster(quickest_raster(desc), desc->clipped, desc->mirrored, program->sets_point_size);
    batch.open = true;
    batch.may_merge = may_merge(desc);
    memcpy(batch.eye, desc->values.builtins->camera, sizeof batch.eye);
    batch.mesh = desc->mesh;
    batch.program = program;
    batch.inputs = &program->inputs;
    batch.carried = desc->carried;
    return batch_carry(&desc->values, err);
}

bool batch_is_open(void) { return batch.open; }
int batch_count(void) { return batch.count; }
int batch_carried_count(void) { return batch.carried.count; }

void batch_bind_single(const float model[16]) {
    GLint location = batch.inputs->model_location;
    mesh_bind(batch.mesh, batch.inputs, 0);
    bool same_place = known.model_known && known.model_location == location;
    for (size_t column = 0; location >= 0 && column < 4; column++) {
        const float *values = model + 4 * column;
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what counts
        if (!same_place || memcmp(values, known.model + 4 * column, sizeof(float[4])) != 0)
            glVertexAttrib4fv((GLuint)location + (GLuint)column, values);
    }
    known.model_known = true;
    known.model_location = location;
    memcpy(known.model, model, sizeof known.model);
    batch.open = false;
}

static void pace(int draws) {
    const int fill_weight = 2048; // against a mesh, which mostly covers little of its target
    gfx_pace(batch.mesh == quad ? draws * fill_weight : draws);
}

void batch_draw_instances(int count, const float model[16]) {
    untimed_begin();
    batch_bind_single(model);
    mesh_issue(batch.mesh, count);
    pace(1);
    untimed_end();
    profile_count_draw();
}

// Drivers finish a program at its first draw, and skip a draw of no instances altogether.
void batch_rehearse(const float model[16]) {
    int count = batch.program->rehearsed ? 0 : 1;
    batch.program->rehearsed = true;
    glScissor(0, 0, 0, 0);
    glEnable(GL_SCISSOR_TEST);
    batch_draw_instances(count, model);
    glDisable(GL_SCISSOR_TEST);
}

static void send_instances(const float *instances, int count) {
    size_t bytes = (size_t)count * batch.inputs->instance_floats * sizeof(float);
    if (!instance_buffer) glGenBuffers(1, &instance_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, instance_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, instances, GL_STREAM_DRAW);
}

static void issue_instanced(void) {
    send_instances(batch.instances, batch.count);
    mesh_bind(batch.mesh, batch.inputs, instance_buffer);
    mesh_issue(batch.mesh, batch.count);
}

static void issue_merged(void) {
    send_instances(IDENTITY, 1); // llvmpipe reads an instanced input faster than a constant one
    for (const Geometry *piece; (piece = merge_next());)
        mesh_issue_once(piece, batch.inputs, instance_buffer);
}

static void issue_run(void) {
    untimed_begin();
    const Geometry *geometry = &mesh_data(batch.mesh)->geometry;
    if (batch.may_merge && merge_begin(geometry, batch.instances, batch.count, batch.eye))
        issue_merged();
    else
        issue_instanced();
    pace(batch.count);
    profile_count_draw();
    known.model_known = false; // an array leaves its input's current value undefined
    batch.count = 0;
    untimed_end();
}

void batch_add(const float model[16]) {
    size_t floats = batch.inputs->instance_floats;
    if ((size_t)(batch.count + 1) * floats > MAX_FLOATS) {
        issue_run();
        untimed_begin();
        if (gfx_info()->software) glFlush(); // its threads start while the triangles are in cache
        untimed_end();
    }
    float *instance = batch.instances + (size_t)batch.count++ * floats;
    memcpy(instance, model, sizeof(float[16]));
    if (floats > 16) memcpy(instance + 16, batch.carried_values, (floats - 16) * sizeof(float));
}

void batch_flush(void) {
    if (batch.count == 1 && !batch.carried.count)
        batch_draw_instances(1, batch.instances);
    else if (batch.count)
        issue_run();
    batch.count = 0;
    batch.open = false;
}

Mesh *batch_quad(Error *err) {
    MeshData data = {0};
    if (quad || !geometry_create(&data.geometry, 4, 0, err)) return quad;
    data.geometry.mode = MODE_TRIANGLE_STRIP;
    for (int corner = 0; corner < 4; corner++) {
        float u = (float)(corner & 1), v = (float)(corner >> 1);
        data.geometry.vertices[corner] =
            (Vertex){{2 * u - 1, 2 * v - 1, 0}, {0, 0, 1}, {u, v}, {1, 1, 1, 1}};
    }
    quad = mesh_create(&data, err);
    return quad;
}

void batch_close(void) {
    gl_take_over();
    mesh_release(quad);
    quad = NULL;
    glDeleteBuffers(1, &instance_buffer);
    instance_buffer = 0;
}
