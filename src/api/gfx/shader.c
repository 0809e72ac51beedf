#include "api/gfx/shader.h"

#include "api/core/context.h"
#include "api/core/options.h"
#include "os/untimed.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEFINES = 256 };

static const char FUNCTION[] = "fx.shader";

// A float keeps its point, since GLSL tells 1 from 1.0.
static void push_number(lua_State *L, int index, const char *name) {
    double number = lua_tonumber(L, index);
    if (!isfinite(number)) luaL_error(L, "%s: the define '%s' is not finite", FUNCTION, name);
    char text[40];
    if (lua_isinteger(L, index))
        snprintf(text, sizeof text, LUA_INTEGER_FMT, lua_tointeger(L, index));
    else
        snprintf(text, sizeof text, "%.9g", number);
    lua_pushfstring(L, "%s%s", text, lua_isinteger(L, index) || strpbrk(text, ".e") ? "" : ".0");
}

// Pushes the line for the name and value on top.
static const char *push_define(lua_State *L) {
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    if (!scanner_is_identifier(name))
        luaL_error(L, "%s: defines need GLSL names, as in { STEPS = 4 }, but got '%s'", FUNCTION,
                   name);
    if (lua_isboolean(L, -1))
        return lua_pushfstring(L, lua_toboolean(L, -1) ? "#define %s 1\n" : "", name);
    if (lua_type(L, -1) == LUA_TNUMBER)
        push_number(L, -1, name);
    else if (lua_type(L, -1) == LUA_TSTRING && !strpbrk(lua_tostring(L, -1), "\r\n\\"))
        lua_pushvalue(L, -1);
    else
        luaL_error(L, "%s: the define '%s' must be a boolean, a number or one line of text",
                   FUNCTION, name);
    lua_pushfstring(L, "#define %s %s\n", name, lua_tostring(L, -1));
    lua_remove(L, -2);
    return lua_tostring(L, -1);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// Leaves the text on the stack. It is sorted, so that equal shaders have equal source.
static const char *check_defines(const Options *options) {
    lua_State *L = options->L;
    if (!options_push(options, "defines")) return NULL;
    if (!lua_istable(L, -1)) options_fail(options, "defines", "a table of values by name");
    int table = lua_gettop(L);
    const char *lines[MAX_DEFINES];
    size_t count = 0;
    luaL_checkstack(L, MAX_DEFINES + LUA_MINSTACK, NULL);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (count == MAX_DEFINES) luaL_error(L, "%s: at most %d defines", FUNCTION, MAX_DEFINES);
        lines[count++] = push_define(L);
        lua_insert(L, -3);
    }
    qsort(lines, count, sizeof *lines, compare_lines);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (size_t i = 0; i < count; i++) luaL_addstring(&text, lines[i]);
    luaL_pushresult(&text);
    return lua_tostring(L, -1);
}

static Stage check_stage(const Options *options, const char *key, Path *path) {
    lua_State *L = options->L;
    Caller caller = context_caller(L);
    Stage stage = {NULL, options_string(options, key, NULL), caller.file, caller.line,
                   sandbox_of(L)->folder};
    if (!stage.text || strchr(stage.text, '{')) return stage;
    options_push(options, key);
    *path = context_check_path(L, -1, FUNCTION);
    lua_pop(L, 1);
    stage.path = path->text;
    stage.text = NULL;
    return stage;
}

static Depth check_depth(const Options *options, Blend blend) {
    lua_State *L = options->L;
    if (!options_push(options, "depth"))
        return blend == BLEND_NONE || blend == BLEND_COVERAGE ? DEPTH_WRITE : DEPTH_TEST;
    bool test = lua_type(L, -1) == LUA_TSTRING && strcmp(lua_tostring(L, -1), "test") == 0;
    if (!test && !lua_isboolean(L, -1)) options_fail(options, "depth", "true, false or \"test\"");
    Depth depth = test ? DEPTH_TEST : lua_toboolean(L, -1) ? DEPTH_WRITE : DEPTH_OFF;
    lua_pop(L, 1);
    return depth;
}

static char made_key; // in the registry: the shaders made from files, by description

// Materials ask for the same shader many times in a load, and putting its source together is most
// of what a reload costs. While fx.cache runs a function it must see every file that is read.
static bool may_share(const Context *context, const ShaderDesc *desc) {
    return context->phase == PHASE_LOAD && !context->observer.notice && !desc->vertex.text &&
           !desc->fragment.text;
}

// Gives the empty shader on top the body of an equal one. If there is none, later ones get its own.
static void share(lua_State *L, const ShaderDesc *desc, Shader **slot) {
    int top = lua_gettop(L);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &made_key);
    lua_pushfstring(L, "%d %d %d\n%s\n%s\n%s", (int)desc->raster.blend, (int)desc->raster.depth,
                    (int)desc->raster.cull, desc->vertex.path ? desc->vertex.path : "",
                    desc->fragment.path ? desc->fragment.path : "",
                    desc->defines ? desc->defines : "");
    lua_pushvalue(L, -1);
    lua_rawget(L, top + 1);
    Shader *equal = shader_test(L, -1);
    if (equal) {
        *slot = shader_retain(equal);
    } else {
        lua_pop(L, 1);
        lua_pushvalue(L, top);
        lua_rawset(L, top + 1);
    }
    lua_settop(L, top);
}

static int l_shader(lua_State *L) {
    static const char *const keys[] = {"vertex", "fragment", "defines", "blend",
                                       "depth",  "cull",     NULL};
    static const char *const blends[] = {"none", "alpha", "premultiplied", "add", "multiply",
                                         "min",  "max",   "coverage",      NULL};
    static const char *const culls[] = {"none", "back", "front", NULL};
    Options options = options_check(L, 1, FUNCTION, keys);
    Path vertex, fragment;
    ShaderDesc desc = {.raster.blend = (Blend)options_enum(&options, "blend", blends, BLEND_NONE)};
    desc.raster.depth = check_depth(&options, desc.raster.blend);
    desc.raster.cull = (Cull)options_enum(&options, "cull", culls, CULL_NONE);
    desc.vertex = check_stage(&options, "vertex", &vertex);
    desc.fragment = check_stage(&options, "fragment", &fragment);
    desc.defines = check_defines(&options);
    Shader **slot = object_new(L, &SHADER_TYPE, sizeof(Shader *), 0);
    Context *context = context_reading(L, READS_FILES);
    if (may_share(context, &desc)) share(L, &desc, slot);
    if (*slot) return 1;
    Error err;
    untimed_begin();
    *slot = shader_create(&desc, context->files, &err);
    untimed_end();
    if (!*slot) return context_raise_located(L, &err);
    if (shader_warning(*slot)) context_warn(L, "%s", shader_warning(*slot));
    context_weigh(L, shader_bytes(*slot));
    return 1;
}

static void release(void *body) { shader_release(*(Shader **)body); }

const ObjectType SHADER_TYPE = {"fx.Shader", .release = release};

Shader *shader_test(lua_State *L, int index) {
    Shader **slot = object_test(L, index, &SHADER_TYPE);
    return slot ? *slot : NULL;
}

Shader *shader_check(lua_State *L, int arg) {
    return *(Shader **)object_check(L, arg, &SHADER_TYPE);
}

void shader_open(lua_State *L) {
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &made_key);
    lua_pushcfunction(L, l_shader);
    lua_setfield(L, -2, "shader");
}
