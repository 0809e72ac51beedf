#include "api/inspect/inspection.h"

#include "api/gfx/texture.h"
#include "api/inspect/subject.h"
#include "api/inspect/variables.h"
#include "gfx/inspect/logged_uniforms.h"
#include "lua/fields.h"
#include "lua/object.h"

#include <limits.h>
#include <string.h>

static const ObjectType FRAME_TYPE;

static void release_frame(void *body) {
    Inspector **inspector = body;
    inspector_destroy(*inspector);
    *inspector = NULL;
}

Inspector **inspection_push(lua_State *L) {
    return object_new(L, &FRAME_TYPE, sizeof(Inspector *), 0);
}

static Inspector *check_frame(lua_State *L) {
    Inspector **inspector = object_check(L, 1, &FRAME_TYPE);
    luaL_argcheck(L, *inspector, 1, "the frame is closed");
    return *inspector;
}

static int l_frame_close(lua_State *L) {
    release_frame(object_check(L, 1, &FRAME_TYPE));
    return 0;
}

// Draws

static int l_frame_count(lua_State *L) {
    const DrawLog *log = inspector_log(check_frame(L));
    lua_pushinteger(L, (lua_Integer)log->draw_count);
    lua_pushboolean(L, log->cut_short);
    return 2;
}

static int l_frame_draw(lua_State *L) {
    Inspector *inspector = check_frame(L);
    const DrawLog *log = inspector_log(inspector);
    const LoggedDraw *draw = &log->draws[subject_check_draw(L, 2, inspector)];
    const LoggedPass *pass = &log->passes[draw->pass];
    Blend blend = shader_raster(draw->shader).blend;
    lua_createtable(L, 0, 12);
    field_set_string(L, "pass", pass->name);
    field_set_integer(L, "pass_id", (lua_Integer)pass->stamp);
    field_set_integer(L, "width", pass->desc.width);
    field_set_integer(L, "height", pass->desc.height);
    field_set_string(L, "format", FORMAT_NAMES[pass->desc.format]);
    field_set_string(L, "file", draw->file);
    field_set_integer(L, "line", draw->line);
    field_set_integer(L, "shader_id", (lua_Integer)shader_content_id(draw->shader));
    field_set_boolean(L, "fill", draw->use == USE_FILL);
    field_set_boolean(L, "opaque", blend == BLEND_NONE);
    field_set_integer(L, "instances", draw->instances);
    field_set_integer(L, "vertices", (lua_Integer)mesh_data(draw->mesh)->geometry.vertex_count);
    return 1;
}

static void push_element(lua_State *L, const LoggedUniform *uniform, const double *numbers) {
    if (uniform->components > 1) lua_createtable(L, uniform->components, 0);
    for (int i = 0; i < uniform->components; i++) {
        if (uniform->boolean)
            lua_pushboolean(L, numbers[i] != 0);
        else if (uniform->whole)
            lua_pushinteger(L, (lua_Integer)numbers[i]);
        else
            lua_pushnumber(L, numbers[i]);
        if (uniform->components > 1) lua_rawseti(L, -2, i + 1);
    }
}

static void push_uniform(lua_State *L, const DrawLog *log, int draw, int index,
                         const LoggedUniform *uniform) {
    Error err;
    size_t each = (size_t)uniform->components;
    double *numbers = lua_newuserdatauv(L, (size_t)uniform->count * each * sizeof(double), 0);
    if (each) subject_require(L, logged_uniform_numbers(log, draw, index, numbers, &err), &err);
    if (uniform->array) lua_createtable(L, uniform->count, 0);
    for (int i = 0; i < uniform->count; i++) {
        if (each) {
            push_element(L, uniform, numbers + (size_t)i * each);
        } else {
            Texture *texture = logged_uniform_texture(log, draw, index, i, &err);
            subject_require(L, texture != NULL, &err);
            Texture **slot = texture_push_slot(L);
            *slot = texture_copy(texture);
        }
        if (uniform->array) lua_rawseti(L, -2, i + 1);
    }
    lua_remove(L, -2);
}

static int l_frame_uniforms(lua_State *L) {
    Inspector *inspector = check_frame(L);
    const DrawLog *log = inspector_log(inspector);
    int draw = subject_check_draw(L, 2, inspector);
    lua_newtable(L);
    LoggedUniform uniform;
    for (int i = 0; logged_uniform(log, draw, i, &uniform); i++) {
        lua_createtable(L, 0, 3);
        field_set_string(L, "name", uniform.name);
        lua_pushfstring(L, "%s%s", uniform.type, uniform.array ? "[]" : "");
        lua_setfield(L, -2, "type");
        push_uniform(L, log, draw, i, &uniform);
        lua_setfield(L, -2, "value");
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int l_frame_covers(lua_State *L) {
    Inspector *inspector = check_frame(L);
    Subject first = subject_check(L, 2, inspector);
    int count = subject_check_draw(L, 3, inspector) - first.draw + 1;
    Error err;
    bool covers = false;
    subject_require(
        L, inspector_any_cover(inspector, first.draw, count, first.pixel, &covers, &err), &err);
    lua_pushboolean(L, covers);
    return 1;
}

static int l_frame_touch(lua_State *L) {
    static const char *const fates[] = {"missed", "discarded", "hidden", "drawn"};
    Inspector *inspector = check_frame(L);
    const DrawLog *log = inspector_log(inspector);
    Subject subject = subject_check(L, 2, inspector);
    PixelTouch touch;
    Error err;
    subject_require(L, inspector_touch(inspector, subject.draw, subject.pixel, &touch, &err), &err);
    lua_createtable(L, 0, 5);
    field_set_string(L, "fate", fates[touch.fate]);
    field_set_integer(L, "vertex", touch.vertex);
    field_set_integer(L, "instance", touch.instance);
    field_set_number(L, "depth", touch.depth);
    lua_newtable(L);
    int colors =
        touch.fate == FATE_DRAWN ? log->passes[log->draws[subject.draw].pass].color_count : 0;
    for (int i = 0; i < colors; i++) {
        const float *rgba = touch.colors[i];
        push_element(L, &(LoggedUniform){.components = 4},
                     (double[]){rgba[0], rgba[1], rgba[2], rgba[3]});
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "colors");
    return 1;
}

static int l_frame_find_nan(lua_State *L) {
    Subject found;
    Error err;
    bool ok =
        inspector_find_nan(check_frame(L), lua_toboolean(L, 2), lua_toboolean(L, 3), &found, &err);
    subject_require(L, ok, &err);
    if (found.draw == LOG_NONE) return 0;
    lua_createtable(L, 0, 3);
    field_set_integer(L, "draw", found.draw + 1);
    field_set_integer(L, "x", found.pixel.x);
    field_set_integer(L, "y", found.pixel.y);
    return 1;
}

// Shaders

// The arguments that all of these start with.
typedef struct {
    Inspector *inspector;
    Subject subject;
    const StageOutline *outline;
} ShaderQuestion;

static ShaderQuestion check_question(lua_State *L) {
    ShaderQuestion question = {.inspector = check_frame(L)};
    Error err;
    question.subject = subject_check(L, 2, question.inspector);
    question.outline = inspector_outline(question.inspector, &question.subject, &err);
    subject_require(L, question.outline != NULL, &err);
    return question;
}

static int check_stop(lua_State *L, const ShaderQuestion *question) {
    lua_Integer stop = luaL_checkinteger(L, 3);
    luaL_argcheck(L, stop >= 1 && stop <= (lua_Integer)question->outline->stop_count, 3,
                  "no such stop");
    return (int)stop - 1;
}

static void load_probe(lua_State *L, const ShaderQuestion *question, Probe probe) {
    Error err;
    subject_require(L, inspector_load_probe(question->inspector, &question->subject, probe, &err),
                    &err);
}

static int push_answer(lua_State *L, const ShaderQuestion *question, const int *ask) {
    float answer[8];
    Error err;
    subject_require(L, inspector_run(question->inspector, &question->subject, ask, answer, &err),
                    &err);
    for (int i = 0; i < 4; i++) lua_pushinteger(L, (lua_Integer)answer[i] + (i == 1));
    return 4;
}

static int l_frame_stop_count(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)check_question(L).outline->stop_count);
    return 1;
}

static int l_frame_stop(lua_State *L) {
    ShaderQuestion question = check_question(L);
    const Stop *stop = &question.outline->stops[check_stop(L, &question)];
    const Function *function = &question.outline->functions[stop->function];
    Location at = inspector_locate(question.inspector, &question.subject, stop->first_line);
    lua_createtable(L, 0, 5);
    field_set_string(L, "file", at.file.text);
    field_set_integer(L, "line", at.line);
    field_set_integer(L, "last_line", at.line + stop->last_line - stop->first_line);
    field_set_integer(L, "text_line", stop->first_line);
    field_set_integer(L, "depth", function->depth);
    lua_pushlstring(L, function->name.text, function->name.length);
    lua_setfield(L, -2, "within");
    return 1;
}

static int l_frame_text(lua_State *L) {
    ShaderQuestion question = check_question(L);
    lua_pushstring(L, inspector_source(question.inspector, &question.subject)->text.data);
    return 1;
}

// Spares callers the locating of every stop.
static int l_frame_stops_in(lua_State *L) {
    ShaderQuestion question = check_question(L);
    const char *name = path_name(luaL_checkstring(L, 3));
    const Source *source = inspector_source(question.inspector, &question.subject);
    const Span *span = source->spans, *last = span + source->span_count - 1;
    lua_newtable(L);
    for (size_t i = 0, count = 0; i < question.outline->stop_count; i++) {
        while (span < last && span[1].line <= question.outline->stops[i].first_line) span++;
        if (span->file ? strcmp(path_name(span->file), name) != 0
                       : !source->files || !path_has_extension(name, ".lua"))
            continue;
        lua_pushinteger(L, (lua_Integer)i + 1);
        lua_rawseti(L, -2, (lua_Integer)++count);
    }
    return 1;
}

static int l_frame_search(lua_State *L) {
    ShaderQuestion question = check_question(L);
    luaL_checktype(L, 3, LUA_TTABLE);
    const int ask[ASK_COUNT] = {
        [ASK_FIRST_STEP] = subject_integer(L, 3, "first_step", 0, 0, INT_MAX),
        [ASK_LAST_STEP] = subject_integer(L, 3, "last_step", INT_MAX, 0, INT_MAX),
        [ASK_FIRST_STOP] = subject_integer(L, 3, "first_stop", 1, 1, INT_MAX) - 1,
        [ASK_LAST_STOP] = subject_integer(L, 3, "last_stop", INT_MAX, 1, INT_MAX) - 1,
        [ASK_DEPTH] = subject_integer(L, 3, "depth", INT_MAX, -1, INT_MAX),
        [ASK_NTH] = subject_integer(L, 3, "nth", 0, 0, INT_MAX),
    };
    load_probe(L, &question, (Probe){.kind = PROBE_SEARCH});
    return push_answer(L, &question, ask);
}

static int l_frame_first_nan(lua_State *L) {
    ShaderQuestion question = check_question(L);
    load_probe(L, &question, (Probe){.kind = PROBE_NAN});
    return push_answer(L, &question, (int[ASK_COUNT]){[ASK_INFINITY] = lua_toboolean(L, 3)});
}

static Fetch fetch_at(lua_State *L, const ShaderQuestion *question, int step_arg) {
    return (Fetch){L,
                   question->inspector,
                   &question->subject,
                   {[ASK_STEP] = (int)luaL_checkinteger(L, step_arg)}};
}

static int l_frame_variables(lua_State *L) {
    ShaderQuestion question = check_question(L);
    int stop = check_stop(L, &question);
    Fetch fetch = fetch_at(L, &question, 4);
    const char *only = luaL_optstring(L, 5, NULL);
    load_probe(L, &question, (Probe){PROBE_VALUE, .stop = stop});
    variables_push(&fetch, question.outline, &question.outline->stops[stop], only);
    return 1;
}

static void load_expression(lua_State *L, const ShaderQuestion *question, int arg) {
    const char *expression = luaL_checkstring(L, arg);
    int stop = check_stop(L, question);
    Buffer *text = object_new_buffer(L);
    Error err;
    // Expanding marks macros as busy only while it runs.
    Preprocessed *code = (Preprocessed *)&question->outline->code;
    subject_require(L, preprocess_expression(code, expression, text, &err), &err);
    load_probe(L, question, (Probe){PROBE_VALUE, .stop = stop, .expression = buffer_text(text)});
}

static int l_frame_evaluate(lua_State *L) {
    ShaderQuestion question = check_question(L);
    Fetch fetch = fetch_at(L, &question, 4);
    load_expression(L, &question, 5);
    variables_push_leaf(&fetch, 0);
    return 2;
}

static int l_frame_everywhere(lua_State *L) {
    ShaderQuestion question = check_question(L);
    luaL_argcheck(L, !question.subject.in_vertex, 2, "a vertex has no pixels");
    const int ask[ASK_COUNT] = {[ASK_NTH] = (int)luaL_checkinteger(L, 4)};
    load_expression(L, &question, 5);
    Texture **values = texture_push_slot(L), **facts = texture_push_slot(L), *answer[2];
    Error err;
    subject_require(
        L, inspector_run_everywhere(question.inspector, question.subject.draw, ask, answer, &err),
        &err);
    *values = answer[0];
    *facts = answer[1];
    return 2;
}

static const luaL_Reg frame_methods[] = {
    {"close", l_frame_close},
    {"count", l_frame_count},
    {"draw", l_frame_draw},
    {"uniforms", l_frame_uniforms},
    {"covers", l_frame_covers},
    {"touch", l_frame_touch},
    {"find_nan", l_frame_find_nan},
    {"stop_count", l_frame_stop_count},
    {"stop", l_frame_stop},
    {"text", l_frame_text},
    {"stops_in", l_frame_stops_in},
    {"search", l_frame_search},
    {"first_nan", l_frame_first_nan},
    {"variables", l_frame_variables},
    {"evaluate", l_frame_evaluate},
    {"everywhere", l_frame_everywhere},
    {NULL, NULL},
};
static const luaL_Reg frame_metamethods[] = {{"__close", l_frame_close}, {NULL, NULL}};
static const ObjectType FRAME_TYPE = {"inspect.Frame", frame_methods, frame_metamethods,
                                      release_frame};
