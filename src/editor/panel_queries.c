// What the panel can learn about the run.
#include "editor/panel_host.h"

#include "api/core/plain.h"
#include "api/gfx/texture.h"
#include "gfx/gfx.h"
#include "lua/fields.h"
#include "media/font/font.h"
#include "os/clock.h"
#include "os/folder.h"

#include <lauxlib.h>
#include <math.h>
#include <string.h>

static Player *player_of(lua_State *L) { return panel_of(L)->transport->player; }

static void put_progress(lua_State *L, const Transport *transport) {
    const TestWriter *writer = transport->test_writer;
    int64_t reached, goal;
    if (!player_seeking(writer ? test_writer_player(writer) : transport->player, &reached, &goal))
        return;
    lua_createtable(L, 0, 4);
    field_set_integer(L, "reached", reached);
    field_set_integer(L, "goal", goal);
    field_set_number(L, "seconds", clock_seconds() - transport->seek_began_s);
    field_set_boolean(L, "for_test", writer != NULL);
    lua_setfield(L, -2, "progress");
}

static void put_trouble(lua_State *L, const Transport *transport) {
    const Trouble *trouble = transport->rejected.active ? &transport->rejected : &transport->halted;
    if (!trouble->active) return;
    lua_createtable(L, 0, 3);
    field_set_integer(L, "serial", trouble->serial);
    field_set_string(L, "message", trouble->failure.error.message);
    field_set_string(L, "traceback", trouble->failure.traceback);
    lua_setfield(L, -2, "trouble");
}

static int l_status(lua_State *L) {
    const Panel *panel = panel_of(L);
    const Transport *transport = panel->transport;
    const Player *player = transport->player;
    lua_createtable(L, 0, 16);
    field_set_boolean(L, "shown", panel->view->shown);
    field_set_boolean(L, "help", panel->view->help);
    field_set_boolean(L, "error_folded", panel->view->error_folded);
    field_set_boolean(L, "loaded", player_scene(player) != NULL);
    field_set_boolean(L, "paused", transport->paused);
    field_set_boolean(L, "halted", transport->halted.active);
    field_set_boolean(L, "replay_on_save", transport->replay_on_save);
    field_set_string(L, "path", player_path(player));
    field_set_integer(L, "generation", player_generation(player));
    field_set_integer(L, "tick", player_tick(player));
    field_set_integer(L, "last_tick", player_journal(player)->end);
    field_set_number(L, "speed", transport->speed);
    if (transport->loop_start >= 0) field_set_integer(L, "loop_start", transport->loop_start);
    if (transport->loop_end >= 0) field_set_integer(L, "loop_end", transport->loop_end);
    put_progress(L, transport);
    put_trouble(L, transport);
    return 1;
}

static int l_name(lua_State *L) {
    lua_pushstring(L, saving_stem(player_of(L)).text);
    return 1;
}

static void push_param(lua_State *L, const Param *param) {
    static const char *const types[] = {"boolean", "number", "string", "vector"};
    lua_createtable(L, 0, 10);
    field_set_string(L, "name", param->name);
    field_set_string(L, "help", param->help);
    field_set_string(L, "type", types[param->type]);
    field_set_string(L, "text", param->text);
    field_set_string(L, "default", param->default_text);
    if (isfinite(param->min)) field_set_number(L, "min", param->min);
    if (isfinite(param->max)) field_set_number(L, "max", param->max);
    if (param->step > 0) field_set_number(L, "step", param->step);
    if (!param->choices) return;
    lua_newtable(L);
    for (int i = 0; param->choices[i]; i++) {
        lua_pushstring(L, param->choices[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "choices");
}

static int l_params(lua_State *L) {
    const Scene *scene = player_scene(player_of(L));
    lua_newtable(L);
    for (size_t i = 0; scene && i < scene_context(scene)->params.count; i++) {
        push_param(L, &scene_context(scene)->params.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_presets(lua_State *L) {
    Buffer *names = &panel_of(L)->scratch;
    buffer_truncate(names, 0);
    Path folder = saving_folder(player_of(L));
    FolderList list;
    Error ignored;
    folder_list(folder.text, &list, &ignored);
    for (size_t i = 0; i < list.count; i++) {
        const char *name = list.names[i];
        if (name[0] != '.' && path_has_extension(name, ".preset"))
            buffer_add(names, name, strlen(name) + 1);
    }
    folder_list_free(&list);
    lua_newtable(L);
    for (size_t at = 0; at < names->size; at += strlen(names->data + at) + 1)
        field_set_string(L, names->data + at, path_join(folder.text, names->data + at).text);
    return 1;
}

static int l_meters(lua_State *L) {
    const Meters *meters = &panel_of(L)->transport->meters;
    const Scene *scene = player_scene(player_of(L));
    Settings settings = player_settings(player_of(L));
    lua_createtable(L, 0, 12);
    field_set_number(L, "work_ms", meters->work_ms);
    field_set_number(L, "reload_ms", meters->reload_ms);
    field_set_integer(L, "draw_calls", meters->draw_calls);
    field_set_number(L, "lua_bytes", scene ? (double)scene_lua_memory(scene) : 0);
    field_set_number(L, "gpu_bytes", (double)gfx_memory());
    field_set_string(L, "renderer", gfx_info()->renderer);
    field_set_string(L, "quality", QUALITY_NAMES[settings.quality]);
    field_set_integer(L, "width", settings.width);
    field_set_integer(L, "height", settings.height);
    int count = meters->frames < METER_FRAMES ? (int)meters->frames : METER_FRAMES;
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, meters->frame_ms[(meters->frames - count + i) % METER_FRAMES]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "frame_ms");
    return 1;
}

static int l_passes(lua_State *L) {
    const Meters *meters = &panel_of(L)->transport->meters;
    lua_createtable(L, meters->pass_count, 0);
    for (int i = 0; i < meters->pass_count; i++) {
        const PassProfile *pass = &meters->passes[i].profile;
        lua_createtable(L, 0, 8);
        field_set_string(L, "name", pass->name);
        field_set_number(L, "gpu_ms", pass->gpu_ms);
        field_set_integer(L, "draw_calls", pass->draw_calls);
        field_set_boolean(L, "active", meters->passes[i].active);
        if (pass->target) {
            static const char *const shapes[] = {"flat", "cube", "volume"};
            field_set_string(L, "shape", shapes[texture_desc(pass->target)->shape]);
        }
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int l_target(lua_State *L) {
    const Meters *meters = &panel_of(L)->transport->meters;
    lua_Integer index = luaL_optinteger(L, 1, 0);
    luaL_argcheck(L, index >= 0 && index <= meters->pass_count, 1, "no such pass");
    Texture *target =
        index ? meters->passes[index - 1].profile.target : player_picture(player_of(L));
    if (!target) return 0;
    texture_push(L, target);
    return 1;
}

static int l_state(lua_State *L) {
    Panel *panel = panel_of(L);
    Scene *scene = player_scene(player_of(L));
    Failure failure;
    buffer_truncate(&panel->scratch, 0);
    if (!scene || !scene_pack_state(scene, &panel->scratch, &failure)) return 0;
    plain_unpack(L, &panel->scratch);
    lua_pushinteger(L, (lua_Integer)panel->scratch.size);
    return 2;
}

static int l_source(lua_State *L) {
    Buffer *text = &panel_of(L)->scratch;
    Error err;
    if (!file_read_text(luaL_checkstring(L, 1), 16 << 20, text, &err)) return 0;
    lua_pushlstring(L, text->data, text->size);
    return 1;
}

static int l_font(lua_State *L) {
    enum { MAX_CHARACTERS = 1024 };
    int cell_width = (int)luaL_checkinteger(L, 1), count = (int)luaL_len(L, 2);
    luaL_argcheck(L, count > 0 && count <= MAX_CHARACTERS, 2, "too many characters");
    int32_t characters[MAX_CHARACTERS];
    for (int i = 0; i < count; i++) {
        lua_geti(L, 2, i + 1);
        characters[i] = (int32_t)lua_tointeger(L, -1);
        lua_pop(L, 1);
    }
    Texture **slot = texture_push_slot(L);
    Font font;
    Error err;
    if (!font_draw(&font, cell_width, characters, count, &err))
        return luaL_error(L, "%s", err.message);
    *slot = texture_create(&(TextureDesc){.width = font.sheet.width, .height = font.sheet.height},
                           &err);
    bool ok = *slot && texture_write(*slot, 0, &font.sheet, &err);
    image_free(&font.sheet);
    if (!ok) return luaL_error(L, "%s", err.message);
    lua_pushinteger(L, font.cell_height);
    return 2;
}

static const luaL_Reg query_functions[] = {
    {"status", l_status}, {"name", l_name},     {"params", l_params}, {"presets", l_presets},
    {"meters", l_meters}, {"passes", l_passes}, {"target", l_target}, {"state", l_state},
    {"source", l_source}, {"font", l_font},     {NULL, NULL},
};

void panel_open_queries(lua_State *L, Panel *panel) {
    lua_pushlightuserdata(L, panel);
    luaL_setfuncs(L, query_functions, 1);
}
