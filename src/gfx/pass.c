#include "gfx/pass.h"

#include "gfx/batch.h"
#include "gfx/profile_gl.h"
#include "os/untimed.h"

#include <cglm/cglm.h>
#include <string.h>

// Carrying uniforms costs a compilation, and some work for each vertex. It pays after this many
// changes in a row, with fewer draws than this between them, of a mesh no larger than this.
enum { CARRY_CHANGES = 64, CARRY_BATCH = 16, CARRY_VERTICES = 1024 };

// Draws in a row of one mesh with one shader. The last of them are in the open batch.
typedef struct {
    uint64_t pass_stamp;
    const Mesh *mesh;
    const Shader *shader;
    bool mirrored; // by their transforms
    const Program *program;
    UniformList uniforms; // of the last draw
    uint64_t seen;        // a stamp from just after it
    Carried changing;
    int changes;
} Run;

static Run run;

static bool mirrors(const float m[16]) {
    return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) +
               m[8] * (m[1] * m[6] - m[2] * m[5]) <
           0;
}

static vec4 *columns(float *matrix) { return (vec4 *)matrix; }

// Takes a plane to the space that the inverted matrix led to.
static void move_plane(double plane[4], const float inverse[16]) {
    double moved[4] = {0};
    for (int i = 0; i < 16; i++) moved[i / 4] += plane[i % 4] * inverse[i];
    memcpy(plane, moved, sizeof moved);
}

static void derive_builtins(Pass *pass) {
    Builtins *builtins = &pass->builtins;
    // Inverted apart, since their product loses precision far from the origin.
    float to_world[16], to_view[16];
    glm_mat4_inv(columns(builtins->view), columns(to_world));
    glm_mat4_inv(columns(builtins->projection), columns(to_view));
    glm_mat4_mul(columns(builtins->projection), columns(builtins->view),
                 columns(builtins->view_projection));
    glm_mat4_mul(columns(to_world), columns(to_view), columns(builtins->inverse_view_projection));
    memcpy(builtins->camera, to_world + 12, sizeof builtins->camera);
    move_plane(pass->clip_plane, to_world);
    move_plane(pass->clip_plane, to_view);
    for (int i = 0; i < 4; i++) builtins->clip[i] = (float)pass->clip_plane[i];
    const float *lens = builtins->projection;
    pass->mirrored = mirrors(builtins->view) != (lens[0] * lens[5] < lens[1] * lens[4]);
}

void pass_open(Pass *pass) {
    for (int i = 0; i < pass->target.color_count; i++) texture_retain(pass->target.colors[i]);
    texture_retain(pass->target.depth);
    for (int i = 0; i < pass->uniforms.count; i++) uniforms_retain(pass->uniforms.items[i]);
    derive_builtins(pass);
    pass->stamp = uniforms_next_stamp();
    pass->fill_stamp = uniforms_next_stamp();
}

void pass_close(Pass *pass) {
    batch_flush();
    for (int i = 0; i < pass->target.color_count; i++) texture_release(pass->target.colors[i]);
    texture_release(pass->target.depth);
    for (int i = 0; i < pass->uniforms.count; i++) uniforms_release(pass->uniforms.items[i]);
}

static void enter(const Pass *pass) {
    batch_flush();
    profile_enter(pass->stamp, pass->name, target_first(&pass->target));
}

bool pass_clear(Pass *pass, const float color[4], Error *err) {
    untimed_begin();
    enter(pass);
    bool ok = target_clear(&pass->target, color, err);
    untimed_end();
    return ok;
}

static Values values_of(const Pass *pass, const UniformList *uniforms, bool fill) {
    return (Values){uniforms, &pass->uniforms, &pass->builtins,
                    fill ? pass->fill_stamp : pass->stamp};
}

// `carried` may be NULL, and is dropped if the shader does not allow it. Returns the program.
static const Program *begin(Pass *pass, Use use, const Draw *draw, const Carried *carried,
                            Error *err) {
    untimed_begin();
    enter(pass);
    Shader *shader = draw->shader;
    bool fill = use == USE_FILL;
    pass->builtins.fill = fill;
    Program *carrier = carried ? shader_carrying_program(shader, use, carried) : NULL;
    BatchDesc desc = {
        .target = &pass->target,
        .program = carrier ? carrier : shader_program(shader, use, err),
        .mesh = draw->mesh,
        .values = values_of(pass, &draw->uniforms, fill),
        .raster = fill ? (Raster){shader_raster(shader).blend, DEPTH_OFF, CULL_NONE}
                       : shader_raster(shader),
        .clipped = use == USE_CLIPPED,
        .mirrored = !fill && pass->mirrored != mirrors(draw->model),
        .default_vertex = shader_has_default_vertex(shader),
    };
    if (carrier) desc.carried = *carried;
    bool ok = desc.program && batch_begin(&desc, err);
    untimed_end();
    return ok ? desc.program : NULL;
}

static Use mesh_use(const Pass *pass) { return pass->clipped ? USE_CLIPPED : USE_PLAIN; }

static bool continues_run(const Pass *pass, const Draw *draw) {
    return batch_is_open() && run.pass_stamp == pass->stamp && run.mesh == draw->mesh &&
           run.shader == draw->shader && run.mirrored == mirrors(draw->model);
}

static bool keeps_uniforms(const Pass *pass, const Draw *draw) {
    if (run.uniforms.count != draw->uniforms.count) return false;
    for (int i = 0; i < draw->uniforms.count; i++)
        if (draw->uniforms.items[i] != run.uniforms.items[i] ||
            draw->uniforms.items[i]->stamp > run.seen)
            return false;
    for (int i = 0; i < pass->uniforms.count; i++)
        if (pass->uniforms.items[i]->stamp > run.seen) return false;
    return true;
}

static bool begin_run(Pass *pass, const Draw *draw, Error *err) {
    run = (Run){pass->stamp, draw->mesh, draw->shader, .mirrored = mirrors(draw->model)};
    run.program = begin(pass, mesh_use(pass), draw, NULL, err);
    return run.program != NULL;
}

static bool change_uniforms(Pass *pass, const Draw *draw, Error *err) {
    Values values = values_of(pass, &draw->uniforms, false);
    Program *plain = shader_program(draw->shader, USE_PLAIN, err);
    if (!batch_has_textures(&values) || !carry_collect(&run.changing, plain, run.program, &values))
        return begin_run(pass, draw, err);
    if (run.changing.count == batch_carried_count()) return batch_carry(&values, err);
    bool short_batch = batch_carried_count() || batch_count() < CARRY_BATCH;
    if (!short_batch || mesh_data(draw->mesh)->geometry.vertex_count > CARRY_VERTICES)
        return begin_run(pass, draw, err);
    const Carried *carried = ++run.changes >= CARRY_CHANGES ? &run.changing : NULL;
    run.program = begin(pass, mesh_use(pass), draw, carried, err);
    return run.program != NULL;
}

bool pass_draw(Pass *pass, const Draw *draw, Error *err) {
    bool continues = continues_run(pass, draw);
    if (!continues || !keeps_uniforms(pass, draw)) {
        if (!(continues ? change_uniforms : begin_run)(pass, draw, err)) return false;
        if (run.program->reads_instance_id) {
            batch_draw_instances(1, draw->model); // it must read 0
            return true;
        }
        run.uniforms = draw->uniforms;
        run.seen = uniforms_next_stamp();
    }
    batch_add(draw->model);
    return true;
}

bool pass_draw_instances(Pass *pass, const Draw *draw, int count, Error *err) {
    if (!begin(pass, mesh_use(pass), draw, NULL, err)) return false;
    if (count)
        batch_draw_instances(count, draw->model);
    else
        batch_rehearse(draw->model);
    return true;
}

bool pass_fill(Pass *pass, Shader *shader, const UniformList *uniforms, Error *err) {
    Draw draw = {.mesh = batch_quad(err), .shader = shader, .uniforms = *uniforms};
    if (!draw.mesh || !begin(pass, USE_FILL, &draw, NULL, err)) return false;
    batch_draw_instances(1, IDENTITY);
    return true;
}
