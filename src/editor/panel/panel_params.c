// The panel's way to the parameters, their presets, and the values from before the last quit.
#include "editor/panel/panel_host.h"

#include "lua/fields.h"
#include "os/folder.h"

#include <lauxlib.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The list ends at a NULL, or after `most`.
static void put_list(lua_State *L, const char *key, char *const *texts, int most) {
    lua_newtable(L);
    for (int i = 0; i < most && texts[i]; i++) {
        lua_pushstring(L, texts[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, key);
}

static void put_value(lua_State *L, const Param *param, double seconds) {
    double numbers[4];
    const char *text = param_at(param, seconds, numbers);
    for (int i = 0; i < 4; i++) { // between keys, it has more digits than anyone wants
        char digits[32];
        snprintf(digits, sizeof digits, "%.6g", numbers[i]);
        numbers[i] = strtod(digits, NULL);
    }
    ParamText blended = param_format_numbers(numbers, param->size ? param->size : 1);
    field_set_string(L, "text", text ? text : blended.text);
}

static void push_param(lua_State *L, const Param *param, double seconds) {
    static const char *const types[] = {"boolean", "number", "string", "vector"};
    lua_createtable(L, 0, 10);
    field_set_string(L, "name", param->name);
    field_set_string(L, "help", param->help);
    field_set_string(L, "type", types[param->type]);
    put_value(L, param, seconds);
    field_set_boolean(L, "read_while_loading", param->read_while_loading);
    field_set_string(L, "default", param->default_text);
    if (isfinite(param->min)) field_set_number(L, "min", param->min);
    if (isfinite(param->max)) field_set_number(L, "max", param->max);
    if (param->step > 0) field_set_number(L, "step", param->step);
    field_set_string(L, "group", param->group);
    field_set_boolean(L, "log", param->log);
    field_set_boolean(L, "button", param->button);
    if (param->labels[0]) put_list(L, "labels", param->labels, param->size);
    if (param->choices) put_list(L, "choices", param->choices, INT_MAX);
}

static int l_params(lua_State *L) {
    const Scene *scene = player_scene(panel_player(L));
    lua_newtable(L);
    for (size_t i = 0; scene && i < scene_context(scene)->params.count; i++) {
        push_param(L, &scene_context(scene)->params.items[i], scene_context(scene)->frame.time);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int l_presets(lua_State *L) {
    Buffer *names = &panel_of(L)->scratch;
    buffer_truncate(names, 0);
    Path folder = saving_folder(panel_player(L));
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

static int l_set_param(lua_State *L) {
    Override change = {(char *)luaL_checkstring(L, 1), NULL};
    if (!lua_isnoneornil(L, 2)) change.text = (char *)param_push_text(L, 2);
    transport_set_params(panel_of(L)->transport, &change, 1);
    return 0;
}

// A press belongs to its moment, also in a loop and with replay on save.
static int l_press(lua_State *L) {
    Override change = {(char *)luaL_checkstring(L, 1), "true"};
    Error err;
    if (!player_seeking(panel_player(L), NULL, NULL) &&
        !player_change_params(panel_player(L), &change, 1, false, &err))
        transport_notify(panel_of(L)->transport, "%s", err.message);
    return 0;
}

static int l_load_preset(lua_State *L) {
    transport_load_preset(panel_of(L)->transport, luaL_optstring(L, 1, NULL));
    return 0;
}

static int l_save_preset(lua_State *L) {
    Path path;
    Error err;
    bool saved = saving_preset(panel_player(L), luaL_checkstring(L, 1), &path, &err);
    transport_announce(panel_of(L)->transport, saved ? "wrote " : "",
                       saved ? path.text : err.message);
    lua_pushstring(L, saved ? path_stem(path.text).text : NULL);
    return 1;
}

static int l_offer(lua_State *L) {
    Panel *panel = panel_of(L);
    Overrides offer = tuned_offer(&panel->tuned, panel_player(L));
    buffer_truncate(&panel->scratch, 0);
    for (size_t i = 0; i < offer.count; i++)
        buffer_format(&panel->scratch, "%s = %s\n", offer.items[i].name,
                      param_shown(offer.items[i].text).text);
    lua_Integer count = (lua_Integer)offer.count;
    overrides_free(&offer);
    lua_pushinteger(L, count);
    lua_pushstring(L, buffer_text(&panel->scratch));
    return 2;
}

static int l_answer_offer(lua_State *L) {
    Panel *panel = panel_of(L);
    bool taken = lua_toboolean(L, 1);
    Overrides offer = tuned_offer(&panel->tuned, panel_player(L));
    if (taken) transport_set_params(panel->transport, offer.items, offer.count);
    overrides_free(&offer);
    tuned_drop_offer(&panel->tuned, !taken);
    return 0;
}

static const luaL_Reg param_functions[] = {
    {"params", l_params},   {"set_param", l_set_param},       {"press", l_press},
    {"presets", l_presets}, {"load_preset", l_load_preset},   {"save_preset", l_save_preset},
    {"offer", l_offer},     {"answer_offer", l_answer_offer}, {NULL, NULL},
};

void panel_open_params(lua_State *L, Panel *panel) {
    lua_pushlightuserdata(L, panel);
    luaL_setfuncs(L, param_functions, 1);
}
