#include "api/model/rig.h"

#include "api/core/context.h"
#include "api/core/options.h"
#include "api/gfx/mesh.h"
#include "api/gfx/shader.h"
#include "api/gfx/texture.h"
#include "api/math/vector.h"
#include "api/model/pose.h"
#include "base/suggest.h"
#include "lua/fields.h"

#include <math.h>

static const ObjectType RIG_TYPE;

size_t rig_check_choice(lua_State *L, int arg, const char *function, NamedList list) {
    if (!list.count) luaL_error(L, "%s: the model has no %ss", function, list.what);
    if (lua_type(L, arg) != LUA_TSTRING) {
        lua_Integer index = lua_tointeger(L, arg);
        if (index < 1 || (size_t)index > list.count)
            luaL_error(L, "%s: expected a %s's name, or an index from 1 to %I, got %s", function,
                       list.what, (lua_Integer)list.count,
                       lua_isnumber(L, arg) ? lua_tostring(L, arg) : object_type_name(L, arg));
        return (size_t)index - 1;
    }
    const char *wanted = lua_tostring(L, arg);
    const char **names = (const char **)lua_newuserdatauv(L, (list.count + 1) * sizeof *names, 0);
    for (size_t i = 0; i < list.count; i++)
        names[i] = (const char *)list.items + i * list.item_size;
    names[list.count] = NULL;
    int index = suggest_index(wanted, names);
    if (index < 0)
        luaL_error(L, "%s: unknown %s '%s' (%s)", function, list.what, wanted,
                   suggest_hint(wanted, names).text);
    lua_pop(L, 1);
    return (size_t)index;
}

static int l_rig_pose(lua_State *L) {
    static const char *const keys[] = {"loop", NULL};
    CachedModel *cached = *(CachedModel **)object_check(L, 1, &RIG_TYPE);
    const ModelRig *rig = &cached->model.rig;
    Options options = options_check(L, 4, "model:pose", keys);
    const ModelClip *clip = NULL;
    double seconds = 0;
    if (!lua_isnoneornil(L, 2)) {
        NamedList clips = {"clip", rig->clips, rig->clip_count, sizeof *rig->clips};
        clip = &rig->clips[rig_check_choice(L, 2, options.function, clips)];
        seconds = lua_type(L, 3) == LUA_TNUMBER ? lua_tonumber(L, 3) : NAN;
        if (!isfinite(seconds))
            return luaL_error(L, "%s: the time must be a finite number of seconds",
                              options.function);
        if (options_bool(&options, "loop", true) && clip->duration > 0)
            seconds -= clip->duration * floor(seconds / clip->duration);
        seconds = fmin(fmax(seconds, -1), clip->duration);
    }
    Error err;
    return pose_sample(pose_push(L, cached), rig, clip, (float)seconds, &err)
               ? 1
               : context_raise(L, options.function, &err);
}

static int l_rig_suits(lua_State *L) {
    object_check(L, 1, &RIG_TYPE);
    lua_pushboolean(L, shader_vertex_mentions(shader_check(L, 2), "u_pose"));
    return 1;
}

static void release(void *body) { model_cache_release(*(CachedModel **)body); }

static const luaL_Reg methods[] = {{"pose", l_rig_pose}, {"suits", l_rig_suits}, {NULL, NULL}};
static const ObjectType RIG_TYPE = {"fx.Rig", methods, NULL, release};

CachedModel *rig_test(lua_State *L, int index) {
    CachedModel **slot = (CachedModel **)object_test(L, index, &RIG_TYPE);
    return slot ? *slot : NULL;
}

void rig_push(lua_State *L, CachedModel *cached) {
    *(CachedModel **)object_new(L, &RIG_TYPE, sizeof(CachedModel *), 0) = cached;
    cached->holders++;
}

void rig_set_fields(lua_State *L, CachedModel *cached) {
    rig_push(L, cached);
    lua_setfield(L, -2, "rig");
    const ModelRig *rig = &cached->model.rig;
    lua_newtable(L);
    for (size_t i = 0; i < rig->clip_count; i++) {
        lua_newtable(L);
        field_set_string(L, "name", rig->clips[i].name);
        field_set_number(L, "duration", rig->clips[i].duration);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "clips");
}

void rig_set_shape(lua_State *L, const CachedModel *cached, const ModelPart *part) {
    if (part->shape == MODEL_NONE) return;
    const UploadedShape *shape = &cached->rig.shapes[part->shape];
    Influences *const *sets = cached->model.shapes[part->shape].geometry.influences;
    lua_newtable(L);
    mesh_push(L, shape->mesh);
    lua_setfield(L, -2, "mesh");
    field_set_integer(L, "joints", part->skin == MODEL_NONE ? 0 : sets[1] ? 8 : 4);
    float layout[4];
    skinning_describe_part(&cached->model, part, layout);
    vector_push(L, (double[]){layout[0], layout[1], layout[2], layout[3]}, 4);
    lua_setfield(L, -2, "layout");
    if (shape->morphs) {
        Texture **slot = texture_push_slot(L);
        *slot = texture_copy(shape->morphs); // a scene may draw into it
        lua_setfield(L, -2, "morphs");
    }
    lua_setfield(L, -2, "shape");
}
