#include "gfx/pass.h"

#include "base/native.h"
#include "gfx/batch.h"
#include "gfx/profile_gl.h"

#include <cglm/cglm.h>
#include <string.h>

// What the open batch was begun with. A draw that matches can join it.
static struct {
    uint64_t pass_stamp, begun;
    const Mesh *mesh;
    const Shader *shader;
    UniformList uniforms;
    bool mirrored;
} run;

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
    native_begin();
    enter(pass);
    bool ok = target_clear(&pass->target, color, err);
    native_end();
    return ok;
}

static bool begin(Pass *pass, Use use, Mesh *mesh, Shader *shader, const UniformList *uniforms,
                  bool mirrored, Error *err) {
    native_begin();
    enter(pass);
    bool fill = use == USE_FILL;
    pass->builtins.fill = fill;
    BatchDesc desc = {
        .target = &pass->target,
        .program = shader_program(shader, use, err),
        .mesh = mesh,
        .values = {uniforms, &pass->uniforms, &pass->builtins,
                   fill ? pass->fill_stamp : pass->stamp},
        .raster = fill ? (Raster){shader_raster(shader).blend, DEPTH_OFF, CULL_NONE}
                       : shader_raster(shader),
        .clipped = use == USE_CLIPPED,
        .mirrored = mirrored,
        .default_vertex = shader_has_default_vertex(shader),
    };
    bool ok = desc.program && batch_begin(&desc, err);
    native_end();
    return ok;
}

static Use mesh_use(const Pass *pass) { return pass->clipped ? USE_CLIPPED : USE_PLAIN; }

static bool joins_run(const Pass *pass, const Draw *draw, bool mirrored) {
    if (!batch_is_open() || run.pass_stamp != pass->stamp || run.mesh != draw->mesh ||
        run.shader != draw->shader || run.mirrored != mirrored ||
        run.uniforms.count != draw->uniforms.count)
        return false;
    for (int i = 0; i < draw->uniforms.count; i++)
        if (draw->uniforms.items[i] != run.uniforms.items[i] ||
            draw->uniforms.items[i]->stamp > run.begun)
            return false;
    for (int i = 0; i < pass->uniforms.count; i++)
        if (pass->uniforms.items[i]->stamp > run.begun) return false;
    return true;
}

bool pass_draw(Pass *pass, const Draw *draw, Error *err) {
    bool mirrored = pass->mirrored != mirrors(draw->model);
    if (!joins_run(pass, draw, mirrored)) {
        if (!begin(pass, mesh_use(pass), draw->mesh, draw->shader, &draw->uniforms, mirrored, err))
            return false;
        if (shader_program(draw->shader, mesh_use(pass), err)->reads_instance_id) {
            batch_draw_instances(1, draw->model); // it must read 0
            return true;
        }
        run.pass_stamp = pass->stamp;
        run.begun = uniforms_next_stamp();
        run.mesh = draw->mesh;
        run.shader = draw->shader;
        run.uniforms = draw->uniforms;
        run.mirrored = mirrored;
    }
    batch_add(draw->model);
    return true;
}

bool pass_draw_instances(Pass *pass, const Draw *draw, int count, Error *err) {
    bool mirrored = pass->mirrored != mirrors(draw->model);
    if (!begin(pass, mesh_use(pass), draw->mesh, draw->shader, &draw->uniforms, mirrored, err))
        return false;
    batch_draw_instances(count, draw->model);
    return true;
}

bool pass_fill(Pass *pass, Shader *shader, const UniformList *uniforms, Error *err) {
    Mesh *quad = batch_quad(err);
    if (!quad || !begin(pass, USE_FILL, quad, shader, uniforms, false, err)) return false;
    batch_draw_instances(1, IDENTITY);
    return true;
}
