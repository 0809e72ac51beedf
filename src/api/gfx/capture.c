#include "api/gfx/capture.h"

#include "api/gfx/mesh.h"
#include "api/gfx/pass.h"
#include "api/gfx/shader.h"
#include "api/gfx/uniforms.h"
#include "gfx/draw/capture.h"
#include "os/untimed.h"

#include <stdlib.h>

static void release(void *body) { free(((Capture *)body)->values); }

static const ObjectType CAPTURE_TYPE = {"fx.Capture", .release = release};

static void push_number(lua_State *L, const Capture *capture, size_t index) {
    if (capture->whole)
        lua_pushinteger(L, (lua_Integer)capture->values[index]);
    else
        lua_pushnumber(L, capture->values[index]);
}

static void push_entry(lua_State *L, const Capture *capture, size_t vertex) {
    if (capture->width == 1) {
        push_number(L, capture, vertex);
        return;
    }
    lua_createtable(L, capture->width, 0);
    for (int i = 0; i < capture->width; i++) {
        push_number(L, capture, vertex * (size_t)capture->width + (size_t)i);
        lua_rawseti(L, -2, i + 1);
    }
}

int l_capture(lua_State *L) {
    const Context *context = context_reading(L, READS_SIZE);
    Draw draw = {.mesh = mesh_check(L, 1)};
    draw.shader = shader_check(L, 2);
    bool left_out = lua_type(L, 3) == LUA_TSTRING;
    const char *output = luaL_checkstring(L, left_out ? 3 : 4);
    int last = left_out ? 3 : 4;
    for (int arg = last + 1; arg <= lua_gettop(L); arg++)
        luaL_argcheck(L, lua_isnil(L, arg), arg,
                      "fx.capture takes one output, and nothing after it");
    Capture *capture = object_new(L, &CAPTURE_TYPE, sizeof *capture, 0);
    if (!left_out && !lua_isnil(L, 3)) uniforms_check_list(L, 3, "fx.capture", &draw.uniforms);
    Builtins builtins = pass_builtins(context, context->settings.width, context->settings.height);
    Error err;
    untimed_begin();
    draw.shader = shader_specialise(draw.shader, &draw.uniforms, &(UniformList){0}, &err);
    bool ok = draw.shader && capture_output(capture, &draw, &builtins, output, &err);
    untimed_end();
    if (!ok) return context_raise(L, "fx.capture", &err);
    size_t vertices = mesh_data(draw.mesh)->geometry.vertex_count;
    lua_createtable(L, (int)vertices, 0);
    for (size_t i = 0; i < vertices; i++) {
        push_entry(L, capture, i);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}
