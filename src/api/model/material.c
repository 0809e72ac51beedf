#include "api/model/material.h"

#include "api/core/context.h"
#include "api/gfx/texture_load.h"
#include "api/math/vector_field.h"
#include "lua/fields.h"
#include "os/untimed.h"

#include <lauxlib.h>

enum { MAP_ANISOTROPY = 8 };

static const char FUNCTION[] = "fx.mesh.load_parts";
static const char *const ALPHA_NAMES[] = {"opaque", "mask", "blend"};

static const struct {
    const char *name;
    bool srgb;
} MAPS[MAP_COUNT] = {
    [MAP_COLOR] = {"color_map", true},
    [MAP_METALLIC_ROUGHNESS] = {"metallic_roughness_map", false},
    [MAP_EMISSIVE] = {"emissive_map", true},
    [MAP_NORMAL] = {"normal_map", false},
    [MAP_OCCLUSION] = {"occlusion_map", false},
    [MAP_SPECULAR] = {"specular_map", false},
    [MAP_SPECULAR_COLOR] = {"specular_color_map", true},
    [MAP_GLOSSINESS] = {"glossiness_map", false},
    [MAP_CLEARCOAT] = {"clearcoat_map", false},
    [MAP_CLEARCOAT_ROUGHNESS] = {"clearcoat_roughness_map", false},
    [MAP_CLEARCOAT_NORMAL] = {"clearcoat_normal_map", false},
    [MAP_SHEEN_COLOR] = {"sheen_color_map", true},
    [MAP_SHEEN_ROUGHNESS] = {"sheen_roughness_map", false},
    [MAP_TRANSMISSION] = {"transmission_map", false},
    [MAP_THICKNESS] = {"thickness_map", false},
};

static const char *const FACTOR_NAMES[FACTOR_COUNT] = {
    [FACTOR_IOR] = "ior",
    [FACTOR_SPECULAR] = "specular",
    [FACTOR_SPECULAR_COLOR] = "specular_color",
    [FACTOR_CLEARCOAT] = "clearcoat",
    [FACTOR_CLEARCOAT_ROUGHNESS] = "clearcoat_roughness",
    [FACTOR_CLEARCOAT_NORMAL_SCALE] = "clearcoat_normal_scale",
    [FACTOR_SHEEN_COLOR] = "sheen_color",
    [FACTOR_SHEEN_ROUGHNESS] = "sheen_roughness",
    [FACTOR_TRANSMISSION] = "transmission",
    [FACTOR_THICKNESS] = "thickness",
    [FACTOR_ATTENUATION_COLOR] = "attenuation_color",
    [FACTOR_ATTENUATION_DISTANCE] = "attenuation_distance",
};

static void warn_missing(lua_State *L, const char *path, const char *name) {
    context_warn(L, "%s: cannot find '%s', which '%s' names", FUNCTION, name, path);
}

static Sampling sampling_of(const ModelMap *map) {
    static const Wrap WRAPS[] = {WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR};
    return (Sampling){.filter = map->nearest ? FILTER_NEAREST : FILTER_LINEAR,
                      .wrap = WRAPS[map->wraps[0]],
                      .mipmaps = !map->nearest,
                      .anisotropy = map->nearest ? 0 : MAP_ANISOTROPY,
                      .two_wraps = map->wraps[0] != map->wraps[1],
                      .v_wrap = WRAPS[map->wraps[1]]};
}

// A missing picture is only a warning, since many models travel without some of theirs.
static bool find_file(lua_State *L, CachedModel *cached, const char *path, const ModelMap *map,
                      Path *found) {
    const char *name = buffer_text(&cached->model.pictures[map->picture - 1].name);
    Error err;
    DiskView *files = context_reading(L, READS_FILES)->files;
    Place place = model_cache_find_picture(cached, files, path, name, found, &err);
    if (place == PLACE_REFUSED)
        luaL_error(L, "%s: cannot load '%s': %s", FUNCTION, path, err.message);
    if (place != PLACE_FOUND) warn_missing(L, path, name);
    if (place != PLACE_FOUND || !map->may_be_heights) return place == PLACE_FOUND;
    untimed_begin();
    bool normals = model_cache_holds_normals(cached, map->picture - 1, found->text);
    untimed_end();
    if (!normals)
        context_warn(L, "%s: '%s': the bump map '%s' is left out, since it is not a normal map",
                     FUNCTION, path, name);
    return normals;
}

static void set_mapping(lua_State *L, const char *name, const UvMapping *mapping) {
    lua_pushfstring(L, "%s_uv", name);
    lua_newtable(L);
    field_set_integer(L, "set", mapping->set + 1);
    lua_newtable(L);
    for (int i = 0; i < 9; i++) {
        int column = i / 3, row = i % 3;
        lua_pushnumber(L, row < 2 ? mapping->rows[row][column] : column == 2);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "transform");
    lua_rawset(L, -3);
}

static void set_map(lua_State *L, CachedModel *cached, const char *path,
                    const ModelMaterial *material, MapKind kind) {
    const ModelMap *map = &material->maps[kind];
    if (!map->picture) return;
    // Glossiness is in the alpha of the specular colour's picture, so they can be one texture.
    TextureSource source = {.srgb = MAPS[kind].srgb || kind == MAP_GLOSSINESS,
                            .sampling = sampling_of(map)};
    const Buffer *embedded = &cached->model.pictures[map->picture - 1].contents;
    Path found;
    if (embedded->size) {
        found = path_from(lua_pushfstring(L, "%s, picture %d", path, (int)map->picture));
        lua_pop(L, 1);
        source.contents = embedded;
        source.version = cached->version;
    } else if (!find_file(L, cached, path, map, &found)) {
        return;
    }
    source.paths[0] = found.text;
    texture_push_loaded(L, &source, FUNCTION);
    lua_setfield(L, -2, MAPS[kind].name);
    if (!uv_mapping_is_unchanged(&map->uv)) set_mapping(L, MAPS[kind].name, &map->uv);
}

void material_push(lua_State *L, CachedModel *cached, const char *path,
                   const ModelMaterial *material) {
    lua_newtable(L);
    field_set_string(L, "name", material->name);
    vector_set_field(L, "color", material->color, 4);
    vector_set_field(L, "emissive", material->emissive, 3);
    field_set_number(L, "metallic", material->metallic);
    field_set_number(L, "roughness", material->roughness);
    field_set_number(L, "normal_scale", material->normal_scale);
    field_set_number(L, "occlusion_strength", material->occlusion_strength);
    field_set_string(L, "alpha", ALPHA_NAMES[material->alpha]);
    field_set_number(L, "alpha_cutoff", material->alpha_cutoff);
    field_set_boolean(L, "double_sided", material->double_sided);
    if (material->unlit) field_set_boolean(L, "unlit", true);
    if (material->srgb_vertex_colors) field_set_boolean(L, "srgb_vertex_colors", true);
    for (int kind = 0; kind < FACTOR_COUNT; kind++) {
        const ModelFactor *factor = &material->factors[kind];
        if (factor->width == 1) field_set_number(L, FACTOR_NAMES[kind], factor->values[0]);
        if (factor->width == 3) vector_set_field(L, FACTOR_NAMES[kind], factor->values, 3);
    }
    for (int kind = 0; kind < MAP_COUNT; kind++) set_map(L, cached, path, material, kind);
}

// The importer tries several spellings of a material library, so only the lack of all counts.
static void check_material_library(lua_State *L, const CachedModel *cached, const char *path) {
    if (!path_has_extension(path, ".obj") || !cached->reference_count) return;
    for (size_t i = 0; i < cached->reference_count; i++)
        if (cached->references[i].place == PLACE_FOUND) return;
    warn_missing(L, path, cached->references[0].path);
}

void material_warn_of_losses(lua_State *L, const CachedModel *cached, const char *path) {
    check_material_library(L, cached, path);
    const Buffer *unused = &cached->model.unused_maps;
    if (unused->size)
        context_warn(L,
                     "%s: '%s': rainbox reads only the colour, emissive and normal maps of this "
                     "format, and leaves out %s",
                     FUNCTION, path, unused->data);
}
