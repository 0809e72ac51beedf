#include "api/model/model.h"

#include "api/core/context.h"
#include "api/gfx/mesh.h"
#include "api/math/vector_field.h"
#include "api/model/material.h"
#include "api/model/model_cache.h"
#include "api/model/rig.h"
#include "api/model/stage.h"
#include "lua/fields.h"
#include "lua/object.h"
#include "os/untimed.h"

#include <string.h>

static const char LOAD_PARTS[] = "fx.mesh.load_parts";

static void release_hold(void *body) { model_cache_release(*(CachedModel **)body); }

// Keeps a model alive while its tables are built, which may raise.
static const ObjectType HOLD = {.name = "fx.ModelHold", .release = release_hold};

static CachedModel *push_hold(lua_State *L, const char *path, bool whole, const char *function) {
    CachedModel **hold = (CachedModel **)object_new(L, &HOLD, sizeof(CachedModel *), 0);
    Error err;
    untimed_begin();
    *hold = model_cache_acquire(context_reading(L, READS_FILES)->files, path, whole, &err);
    untimed_end();
    if (!*hold) {
        context_raise(L, function, &err);
        return NULL;
    }
    context_weigh(L, (*hold)->bytes);
    for (const char *line = buffer_text(&(*hold)->model.warnings); *line;) {
        size_t size = strcspn(line, "\n");
        context_warn(L, "%s: '%s': %s", function, path, lua_pushlstring(L, line, size));
        lua_pop(L, 1);
        line += size + (line[size] != '\0');
    }
    return *hold;
}

static int l_mesh_load(lua_State *L) {
    Path path = context_check_path(L, 1, "fx.mesh.load");
    mesh_push(L, push_hold(L, path.text, true, "fx.mesh.load")->meshes[0]);
    return 1;
}

static void set_bounds(lua_State *L, const CachedModel *cached) {
    float least[3] = {0}, most[3] = {0};
    for (size_t i = 0; i < cached->mesh_count; i++) {
        double low[3], high[3];
        mesh_bounds(cached->meshes[i], low, high);
        for (int axis = 0; axis < 3; axis++) {
            if (!i || low[axis] < least[axis]) least[axis] = (float)low[axis];
            if (!i || high[axis] > most[axis]) most[axis] = (float)high[axis];
        }
    }
    vector_set_field(L, "min", least, 3);
    vector_set_field(L, "max", most, 3);
}

static int l_mesh_load_parts(lua_State *L) {
    enum { BY_INDEX = 3, MATERIALS, PARTS };
    Path path = context_check_path(L, 1, LOAD_PARTS);
    lua_settop(L, 1);
    CachedModel *cached = push_hold(L, path.text, false, LOAD_PARTS);
    material_warn_of_losses(L, cached, path.text);
    for (int i = BY_INDEX; i <= PARTS; i++) lua_newtable(L);
    for (size_t i = 0; i < cached->model.part_count; i++) {
        const ModelPart *part = &cached->model.parts[i];
        lua_newtable(L);
        field_set_string(L, "name", part->name);
        mesh_push(L, cached->meshes[i]);
        lua_setfield(L, -2, "mesh");
        rig_set_shape(L, cached, part);
        if (lua_rawgeti(L, BY_INDEX, (lua_Integer)part->material) == LUA_TNIL) {
            lua_pop(L, 1);
            material_push(L, cached, path.text, &cached->model.materials[part->material]);
            lua_pushvalue(L, -1);
            lua_rawseti(L, BY_INDEX, (lua_Integer)part->material);
            lua_pushvalue(L, -1);
            lua_rawseti(L, MATERIALS, (lua_Integer)lua_rawlen(L, MATERIALS) + 1);
        }
        lua_setfield(L, -2, "material");
        lua_rawseti(L, PARTS, (lua_Integer)i + 1);
    }
    lua_newtable(L);
    lua_insert(L, MATERIALS);
    lua_setfield(L, -3, "parts");
    lua_setfield(L, -2, "materials");
    set_bounds(L, cached);
    stage_set_fields(L, &cached->model);
    rig_set_fields(L, cached);
    return 1;
}

void model_open(lua_State *L) {
    lua_getfield(L, -1, "mesh");
    lua_pushcfunction(L, l_mesh_load);
    lua_setfield(L, -2, "load");
    lua_pushcfunction(L, l_mesh_load_parts);
    lua_setfield(L, -2, "load_parts");
    lua_pop(L, 1);
}
