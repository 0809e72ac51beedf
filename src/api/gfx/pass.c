#include "api/gfx/pass.h"

#include "api/gfx/camera.h"
#include "api/gfx/draw.h"
#include "api/gfx/texture.h"
#include "api/gfx/uniforms.h"
#include "api/math/vector.h"
#include "base/limits.h"
#include "gfx/output/matte.h"
#include "os/untimed.h"

#include <stdio.h>
#include <string.h>

static const char FUNCTION[] = "fx.pass";

static void add_target(const Options *options, Target *target) {
    Texture *texture = texture_test(options->L, -1);
    if (!texture) options_fail(options, "target", "a texture or a list of them");
    if (texture_desc(texture)->format == FORMAT_DEPTH) {
        target->depth = texture;
    } else if (target->color_count < MAX_COLOR_TARGETS) {
        target->colors[target->color_count++] = texture;
        if (!target->depth) target->depth = texture_depth(texture);
    } else {
        luaL_error(options->L, "%s: at most %d targets", FUNCTION, MAX_COLOR_TARGETS);
    }
}

static void read_textures(const Options *options, Target *target) {
    lua_State *L = options->L;
    Texture *screen = context_reading(L, READS_FIXED)->frame.screen;
    if (!options_push(options, "target")) {
        if (!screen)
            luaL_error(L, "%s: only fx.draw has a screen; give this pass a target", FUNCTION);
        *target = (Target){{screen}, 1, .depth = texture_depth(screen)};
        return;
    }
    if (!lua_istable(L, -1)) add_target(options, target);
    for (int i = 1; lua_istable(L, -1) && i <= (lua_Integer)lua_rawlen(L, -1); i++) {
        lua_rawgeti(L, -1, i);
        add_target(options, target);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static Target check_target(const Options *options) {
    lua_State *L = options->L;
    Target target = {0};
    read_textures(options, &target);
    if (options_push(options, "depth")) {
        target.depth = texture_test(L, -1);
        if (!target.depth && lua_toboolean(L, -1))
            options_fail(options, "depth", "a depth texture or false");
        lua_pop(L, 1);
    }
    target.mip = options_integer(options, "mip", 0, 0, 30);
    if (target_first(&target)) {
        const TextureDesc *desc = texture_desc(target_first(&target));
        if (desc->shape == SHAPE_CUBE && !options_has(options, "face"))
            luaL_error(L, "%s: say which 'face' of the cube map to draw, 1 to 6", FUNCTION);
        target.layer = texture_check_layer(options, desc, target.mip);
        // A depth buffer has one level only.
        if (target.mip && target.color_count && !options_has(options, "depth")) target.depth = NULL;
    }
    Error err;
    if (!target_check(&target, &err)) context_raise(L, FUNCTION, &err);
    return target;
}

Builtins pass_builtins(const Context *context, int width, int height) {
    const Frame *frame = &context->frame;
    Builtins builtins = {
        .time = (float)frame->time,
        .resolution = {(float)width, (float)height},
        .mouse = {(float)(context->input.mouse[0] * width),
                  (float)(context->input.mouse[1] * height)},
        .jitter = {(float)frame->jitter[0], (float)frame->jitter[1]},
        .sample = frame->sample,
    };
    memcpy(builtins.view, IDENTITY, sizeof IDENTITY);
    memcpy(builtins.projection, IDENTITY, sizeof IDENTITY);
    return builtins;
}

// Moves the picture, so that each pixel shows the point that lies `jitter` from its centre.
static void jitter(const Context *context, float projection[16]) {
    const double sides[] = {context->settings.width, context->settings.height};
    for (int column = 0; column < 16; column += 4)
        for (int axis = 0; axis < 2; axis++)
            projection[column + axis] -=
                (float)(2 * context->frame.jitter[axis] / sides[axis]) * projection[column + 3];
}

static void check_camera(const Options *options, Pass *pass) {
    lua_State *L = options->L;
    Context *context = context_reading(L, READS_FIXED);
    const Texture *first = target_first(&pass->target);
    bool cube = texture_desc(first)->shape == SHAPE_CUBE;
    int width, height;
    target_size(&pass->target, &width, &height);
    pass->builtins = pass_builtins(context, width, height);
    View view = camera_default_view();
    if (options_push(options, "camera")) {
        view = cube ? camera_check_face(L, -1, pass->target.layer, FUNCTION)
                    : camera_check(L, -1, FUNCTION);
        lua_pop(L, 1);
    } else if (cube) {
        memset(view.position, 0, sizeof view.position);
        view_through_face(&view, pass->target.layer);
    } else {
        return;
    }
    view_matrix(&view, pass->builtins.view);
    view_projection(&view, (double)width / height, pass->builtins.projection);
    bool screen_sized = width == context->settings.width && height == context->settings.height;
    if (!cube && (screen_sized || followers_include(&context->followers, first)))
        jitter(context, pass->builtins.projection);
}

static bool check_clear(const Options *options, float color[4]) {
    if (!options_push(options, "clear")) return false;
    double values[4];
    int size = vector_read(options->L, -1, values);
    if (size < 3) options_fail(options, "clear", "a colour of 3 or 4 numbers");
    for (int i = 0; i < 4; i++) color[i] = i < size ? (float)values[i] : 1;
    lua_pop(options->L, 1);
    return true;
}

bool pass_ensure_screen_cleared(Context *context, Error *err) {
    Texture *screen = context->frame.screen;
    if (context->passes.screen_cleared) return true;
    context->passes.screen_cleared = true;
    return target_make_blank(&(Target){{screen}, 1, .depth = texture_depth(screen)}, err);
}

static bool start(Context *context, Pass *pass, const float *clear, Error *err) {
    Texture *screen = context->frame.screen;
    if (screen && target_holds(&pass->target, screen) && !pass_ensure_screen_cleared(context, err))
        return false;
    if (clear && context->frame.matte) matte_before_clear(context->frame.matte, pass);
    return !clear || pass_clear(pass, clear, err);
}

static void locate(void *thread, Blame *blame) {
    Caller caller = blame_caller(thread);
    if (caller.file) strncat(blame->file, caller.file, sizeof blame->file - 1);
    blame->line = caller.line;
}

static int l_pass(lua_State *L) {
    static const char *const keys[] = {"target", "camera", "clear", "uniforms", "face", "mip",
                                       "clip",   "name",   "depth", "slice",    NULL};
    Context *context = context_reading(L, READS_FIXED);
    OpenPasses *passes = &context->passes;
    Options options = options_check(L, 1, FUNCTION, keys);
    PassHandle *handle = draw_push_handle(L);
    int handle_index = lua_gettop(L);
    Pass pass = {.locate = locate, .caller = L};
    if (options_push(&options, "uniforms")) uniforms_check_list(L, -1, FUNCTION, &pass.uniforms);
    pass.target = check_target(&options);
    check_camera(&options, &pass);
    pass.clipped = options_vector(&options, "clip", 4, pass.clip_plane);
    snprintf(pass.name, sizeof pass.name, "%s", options_string(&options, "name", ""));
    PassStage stage = context->phase == PHASE_UPDATE ? STAGE_UPDATE : STAGE_DRAW;
    pass.place =
        (PassPlace){context->phase == PHASE_LOAD ? STAGE_LOAD : stage, (int)passes->count + 1};
    float color[4];
    bool clears = check_clear(&options, color);

    Error err;
    if (!limit_check(LIMIT_PASSES, (double)passes->count + 1,
                     "the number of passes in one callback", &err))
        return context_raise(L, FUNCTION, &err);
    *handle = (PassHandle){passes->callback, passes->count};
    Pass *opened = open_passes_add(passes, &pass);
    untimed_begin();
    bool ok = start(context, opened, clears ? color : NULL, &err);
    untimed_end();
    lua_settop(L, handle_index);
    return ok ? 1 : context_raise(L, FUNCTION, &err);
}

void pass_open_api(lua_State *L) {
    lua_pushcfunction(L, l_pass);
    lua_setfield(L, -2, "pass");
}
