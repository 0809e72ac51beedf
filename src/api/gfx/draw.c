#include "api/gfx/draw.h"

#include "api/core/context.h"
#include "api/gfx/mesh.h"
#include "api/gfx/shader.h"
#include "api/gfx/uniforms.h"
#include "api/math/matrix.h"
#include "api/math/vector.h"
#include "base/limits.h"
#include "gfx/output/matte.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static const ObjectType PASS_TYPE;

// Also swaps the draw's shader for the one that suits its uniforms.
static Pass *ready_pass(lua_State *L, const PassHandle *handle, Draw *draw) {
    Context *context = context_reading(L, READS_FIXED);
    OpenPasses *passes = &context->passes;
    if (handle->callback != passes->callback || handle->index >= passes->count)
        luaL_error(L, "this pass ended with the callback that made it; call fx.pass again");
    Pass *pass = &passes->items[handle->index];
    pass->caller = L; // a coroutine may draw into a pass that another made
    Error err;
    draw->shader = shader_specialise(draw->shader, &draw->uniforms, &pass->uniforms, &err);
    if (!draw->shader) context_raise_located(L, &err);
    if (context->frame.matte && !matte_before_draw(context->frame.matte, pass, draw->shader, &err))
        context_raise(L, "--alpha", &err);
    return pass;
}

static inline void *check(lua_State *L, int arg, const ObjectType *type) {
    void *body = object_test(L, arg, type);
    return body ? body : object_check(L, arg, type);
}

static inline float check_float(lua_State *L, int arg) {
    int is_number;
    float value = (float)lua_tonumberx(L, arg, &is_number);
    if (!is_number) luaL_typeerror(L, arg, "number");
    if (!isfinite(value)) luaL_argerror(L, arg, "the number is not finite");
    return value;
}

// Reads a vector of three into every `stride`th float.
static bool read_triple(lua_State *L, int arg, float *out, size_t stride) {
    double values[4];
    if (vector_read(L, arg, values) != 3) return false;
    if (!isfinite((float)(values[0] + values[1] + values[2])))
        luaL_argerror(L, arg, "the vector is not finite");
    for (size_t i = 0; i < 3; i++) out[i * stride] = (float)values[i];
    return true;
}

static void check_transform(lua_State *L, int arg, int type, int top, float model[16]) {
    memcpy(model, IDENTITY, sizeof IDENTITY);
    if (type == LUA_TNUMBER) {
        for (int i = 0; i < 3; i++) model[12 + i] = check_float(L, arg++);
    } else if (type <= LUA_TNIL) {
        arg++;
    } else if (matrix_read(L, arg, model)) {
        if (arg < top && !lua_isnil(L, arg + 1))
            luaL_argerror(L, arg + 1, "nothing may follow a matrix");
        return;
    } else if (!read_triple(L, arg++, model + 12, 1)) {
        luaL_typeerror(L, arg - 1, "a matrix, a position or x, y, z");
    }
    if (arg <= top && !lua_isnil(L, arg) && !read_triple(L, arg, model, 5))
        model[0] = model[5] = model[10] = check_float(L, arg);
    if (arg < top) luaL_argerror(L, arg + 1, "too many arguments");
}

static bool holds_uniforms(lua_State *L, int arg, int type) {
    if (type != LUA_TTABLE) return uniforms_test(L, arg) != NULL;
    bool numbers = lua_rawgeti(L, arg, 1) == LUA_TNUMBER;
    lua_pop(L, 1);
    return !numbers;
}

static Shader *check_shader(lua_State *L, int arg) {
    Shader **shader = object_test(L, arg, &SHADER_TYPE);
    if (shader) return *shader;
    if (lua_istable(L, arg) && lua_getfield(L, arg, "shader") == LUA_TUSERDATA)
        luaL_argerror(L, arg, "this is a material; write material:draw(pass, mesh)");
    return shader_check(L, arg);
}

// The mesh is at `arg`, and the rest follows.
static void check_draw(lua_State *L, int arg, const char *function, Draw *draw) {
    draw->mesh = *(Mesh **)check(L, arg, &MESH_TYPE);
    draw->shader = check_shader(L, arg + 1);
    draw->uniforms.count = 0;
    arg += 2;
    int type = lua_type(L, arg);
    if (type == LUA_TNIL) {
        type = lua_type(L, ++arg);
    } else if (type != LUA_TNUMBER && holds_uniforms(L, arg, type)) {
        uniforms_check_list(L, arg, function, &draw->uniforms);
        type = lua_type(L, ++arg);
    }
    check_transform(L, arg, type, lua_gettop(L), draw->model);
}

static bool is_blind(lua_State *L) { return context_reading(L, READS_FIXED)->frame.blind; }

static int l_pass_draw(lua_State *L) {
    const PassHandle *handle = check(L, 1, &PASS_TYPE);
    Draw draw;
    check_draw(L, 2, "pass:draw", &draw);
    if (is_blind(L)) return 0;
    Error err;
    return pass_draw(ready_pass(L, handle, &draw), &draw, &err)
               ? 0
               : context_raise(L, "pass:draw", &err);
}

static int l_pass_instances(lua_State *L) {
    static const char function[] = "pass:instances";
    const PassHandle *handle = check(L, 1, &PASS_TYPE);
    Mesh *points = lua_type(L, 2) == LUA_TUSERDATA ? mesh_check(L, 2) : NULL;
    lua_Integer count =
        points ? (lua_Integer)mesh_data(points)->geometry.vertex_count : luaL_checkinteger(L, 2);
    luaL_argcheck(L, count >= 0, 2, "the count is negative");
    Draw draw;
    check_draw(L, 3, function, &draw);
    if (is_blind(L)) return 0;
    Error err;
    if (!limit_check(LIMIT_VERTICES, (double)count, "the number of instances", &err))
        return context_raise(L, function, &err);
    Pass *pass = ready_pass(L, handle, &draw);
    if (points) draw.mesh = mesh_on_points(draw.mesh, points);
    bool ok = pass_draw_instances(pass, &draw, count < INT_MAX ? (int)count : INT_MAX, &err);
    if (points) mesh_release(draw.mesh);
    return ok ? 0 : context_raise(L, function, &err);
}

static int l_pass_fill(lua_State *L) {
    const PassHandle *handle = check(L, 1, &PASS_TYPE);
    Draw draw = {.shader = shader_check(L, 2)};
    if (!lua_isnoneornil(L, 3)) uniforms_check_list(L, 3, "pass:fill", &draw.uniforms);
    if (is_blind(L)) return 0;
    Pass *pass = ready_pass(L, handle, &draw);
    Error err;
    return pass_fill(pass, draw.shader, &draw.uniforms, &err) ? 0
                                                              : context_raise(L, "pass:fill", &err);
}

static const luaL_Reg methods[] = {
    {"draw", l_pass_draw}, {"instances", l_pass_instances}, {"fill", l_pass_fill}, {NULL, NULL}};
static const ObjectType PASS_TYPE = {"fx.Pass", methods, NULL, NULL};

PassHandle *draw_push_handle(lua_State *L) {
    return object_new(L, &PASS_TYPE, sizeof(PassHandle), 0);
}
