#include "api/model/model.h"

#include "api/core/context.h"
#include "api/gfx/mesh.h"
#include "api/gfx/texture_load.h"
#include "api/math/vector.h"
#include "api/model/model_cache.h"
#include "api/model/rig.h"
#include "lua/fields.h"
#include "lua/object.h"
#include "os/untimed.h"

enum { MAP_ANISOTROPY = 8 };

static const char LOAD_PARTS[] = "fx.mesh.load_parts";
static const char *const ALPHA_NAMES[] = {"opaque", "mask", "blend"};
static const char *const MAP_NAMES[MAP_COUNT] = {"color_map", "metallic_roughness_map",
                                                 "emissive_map", "normal_map", "occlusion_map"};

static void release_hold(void *body) { model_cache_release(*(CachedModel **)body); }

// Keeps a model alive while its tables are built, which may raise.
static const ObjectType HOLD = {.name = "fx.ModelHold", .release = release_hold};

static CachedModel *push_hold(lua_State *L, const char *path, bool whole, const char *function) {
    CachedModel **hold = (CachedModel **)object_new(L, &HOLD, sizeof(CachedModel *), 0);
    Error err;
    untimed_begin();
    *hold = model_cache_acquire(context_reading(L, READS_FILES)->files, path, whole, &err);
    untimed_end();
    if (*hold)
        context_weigh(L, (*hold)->bytes);
    else
        context_raise(L, function, &err);
    return *hold;
}

static int l_mesh_load(lua_State *L) {
    Path path = context_check_path(L, 1, "fx.mesh.load");
    mesh_push(L, push_hold(L, path.text, true, "fx.mesh.load")->meshes[0]);
    return 1;
}

static void set_vector(lua_State *L, const char *key, const float *numbers, int size) {
    double wide[4];
    for (int i = 0; i < size; i++) wide[i] = numbers[i];
    vector_push(L, wide, size);
    lua_setfield(L, -2, key);
}

static void warn_missing(lua_State *L, const char *path, const char *name) {
    context_warn(L, "%s: cannot find '%s', which '%s' names", LOAD_PARTS, name, path);
}

// Pushes nil for a picture that is missing, since many models travel without some of theirs.
static void push_map(lua_State *L, const CachedModel *cached, const char *path, const ModelMap *map,
                     bool srgb) {
    Wrap wrap = map->clamp ? WRAP_CLAMP : map->mirror ? WRAP_MIRROR : WRAP_REPEAT;
    TextureSource source = {.srgb = srgb, .sampling = {.wrap = wrap, .filter = FILTER_NEAREST}};
    if (!map->nearest) source.sampling = (Sampling){FILTER_LINEAR, wrap, true, MAP_ANISOTROPY};
    const Buffer *embedded = map->embedded ? &cached->model.pictures[map->embedded - 1] : NULL;
    Path found;
    if (embedded && embedded->size) {
        found = path_from(lua_pushfstring(L, "%s, picture %d", path, map->embedded));
        lua_pop(L, 1);
        source.contents = embedded;
        source.version = cached->version;
    } else {
        Error err;
        DiskView *files = context_reading(L, READS_FILES)->files;
        Place place = model_cache_find_picture(cached, files, path, map->file, &found, &err);
        if (place == PLACE_REFUSED)
            luaL_error(L, "%s: cannot load '%s': %s", LOAD_PARTS, path, err.message);
        if (place != PLACE_FOUND) {
            warn_missing(L, path, map->file);
            lua_pushnil(L);
            return;
        }
    }
    source.paths[0] = found.text;
    texture_push_loaded(L, &source, LOAD_PARTS);
}

static void push_material(lua_State *L, const CachedModel *cached, const char *path,
                          const ModelMaterial *material) {
    lua_newtable(L);
    field_set_string(L, "name", material->name);
    set_vector(L, "color", material->color, 4);
    set_vector(L, "emissive", material->emissive, 3);
    field_set_number(L, "metallic", material->metallic);
    field_set_number(L, "roughness", material->roughness);
    field_set_number(L, "normal_scale", material->normal_scale);
    field_set_number(L, "occlusion_strength", material->occlusion_strength);
    field_set_string(L, "alpha", ALPHA_NAMES[material->alpha]);
    field_set_number(L, "alpha_cutoff", material->alpha_cutoff);
    field_set_boolean(L, "double_sided", material->double_sided);
    for (int kind = 0; kind < MAP_COUNT; kind++) {
        if (!material->maps[kind].file[0]) continue;
        push_map(L, cached, path, &material->maps[kind], kind == MAP_COLOR || kind == MAP_EMISSIVE);
        lua_setfield(L, -2, MAP_NAMES[kind]);
    }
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
    set_vector(L, "min", least, 3);
    set_vector(L, "max", most, 3);
}

// The importer tries several spellings of a material library, so only the lack of all counts.
static void check_material_library(lua_State *L, const CachedModel *cached, const char *path) {
    if (!path_has_extension(path, ".obj") || !cached->reference_count) return;
    for (size_t i = 0; i < cached->reference_count; i++)
        if (cached->references[i].place == PLACE_FOUND) return;
    warn_missing(L, path, cached->references[0].path);
}

static int l_mesh_load_parts(lua_State *L) {
    enum { BY_INDEX = 3, MATERIALS, PARTS };
    Path path = context_check_path(L, 1, LOAD_PARTS);
    lua_settop(L, 1);
    CachedModel *cached = push_hold(L, path.text, false, LOAD_PARTS);
    check_material_library(L, cached, path.text);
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
            push_material(L, cached, path.text, &cached->model.materials[part->material]);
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
