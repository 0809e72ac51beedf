#include "api/gfx/mesh_lists.h"

#include "api/core/context.h"
#include "api/core/options.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "glsl/scanner.h"
#include "lua/object.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char NEW[] = "fx.mesh.new";
static const char *const MODE_NAMES[] = {"triangles",  "triangle_strip", "lines",
                                         "line_strip", "points",         NULL};

typedef struct {
    const char *key;
    size_t offset;
    int least_width, width;
} VertexChannel;

static const VertexChannel CHANNELS[] = {
    {"positions", offsetof(Vertex, position), 3, 3},
    {"normals", offsetof(Vertex, normal), 3, 3},
    {"uvs", offsetof(Vertex, uv), 2, 2},
    {"colors", offsetof(Vertex, color), 3, 4},
};

// A flat list's place in memory.
typedef struct {
    float *first;
    size_t stride, vertices; // stride in floats
    int width;
} Strided;

static Strided channel_in(const Geometry *geometry, const VertexChannel *channel, int width) {
    float *first =
        geometry->vertex_count ? (float *)((char *)geometry->vertices + channel->offset) : NULL;
    return (Strided){first, sizeof(Vertex) / sizeof(float), geometry->vertex_count, width};
}

static size_t list_length(const Options *options, const char *key) {
    if (!options_push(options, key)) return 0;
    if (!lua_istable(options->L, -1)) options_fail(options, key, "a flat list of numbers");
    size_t length = lua_rawlen(options->L, -1);
    lua_pop(options->L, 1);
    return length;
}

// How many numbers the list on top has for each vertex.
static int check_width(lua_State *L, const char *key, size_t vertices, int least, int most) {
    size_t length = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
    for (int width = most; lua_istable(L, -1) && width >= least; width--)
        if (length == vertices * (size_t)width) return width;
    const char *wanted = least == most ? lua_pushfstring(L, "%d", most)
                                       : lua_pushfstring(L, "%d to %d", least, most);
    return luaL_error(L, "%s: '%s' needs %s numbers for each of %I vertices, but has %I", NEW, key,
                      wanted, (lua_Integer)vertices, (lua_Integer)length);
}

static int bad_entry(lua_State *L, const char *key, lua_Integer index, const char *expected) {
    const char *got =
        lua_type(L, -1) == LUA_TNUMBER ? lua_tostring(L, -1) : object_type_name(L, -1);
    return luaL_error(L, "%s: %s[%I] must be %s, got %s", NEW, key, index, expected, got);
}

static void read_list(lua_State *L, const char *key, Strided out) {
    lua_Integer index = 0;
    for (size_t vertex = 0; vertex < out.vertices; vertex++) {
        for (int i = 0; i < out.width; i++) {
            float value =
                lua_rawgeti(L, -1, ++index) == LUA_TNUMBER ? (float)lua_tonumber(L, -1) : NAN;
            if (!isfinite(value)) bad_entry(L, key, index, "a finite number");
            out.first[vertex * out.stride + (size_t)i] = value;
            lua_pop(L, 1);
        }
    }
}

static void read_indices(const Options *options, Geometry *geometry) {
    lua_State *L = options->L;
    if (!options_push(options, "indices")) return;
    size_t group = geometry->mode == MODE_TRIANGLES ? 3 : geometry->mode == MODE_LINES ? 2 : 1;
    if (geometry->index_count % group || (geometry->vertex_count && !geometry->index_count))
        luaL_error(L, "%s: %I indices do not make whole %s", NEW,
                   (lua_Integer)geometry->index_count, MODE_NAMES[geometry->mode]);
    for (size_t i = 0; i < geometry->index_count; i++) {
        lua_Integer index =
            lua_rawgeti(L, -1, (lua_Integer)i + 1) == LUA_TNUMBER ? lua_tointeger(L, -1) : 0;
        if (index < 1 || (size_t)index > geometry->vertex_count) {
            const char *expected = lua_pushfstring(L, "a whole number from 1 to %I",
                                                   (lua_Integer)geometry->vertex_count);
            lua_pushvalue(L, -2);
            bad_entry(L, "indices", (lua_Integer)i + 1, expected);
        }
        geometry->indices[i] = (uint32_t)(index - 1);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static int compare_attributes(const void *a, const void *b) {
    return strcmp(((const Attribute *)a)->name, ((const Attribute *)b)->name);
}

static void read_attributes(const Options *options, MeshData *data) {
    static const char *const built_in[] = {"a_position", "a_normal", "a_uv",
                                           "a_color",    "a_model",  NULL};
    lua_State *L = options->L;
    if (!options_push(options, "attributes")) return;
    if (!lua_istable(L, -1)) options_fail(options, "attributes", "a table of lists by name");
    size_t vertices = data->geometry.vertex_count;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (data->attribute_count == MAX_ATTRIBUTES)
            luaL_error(L, "%s: at most %d attributes", NEW, MAX_ATTRIBUTES);
        Attribute *attribute = &data->attributes[data->attribute_count++];
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (!scanner_is_identifier(name) || strlen(name) >= sizeof attribute->name ||
            suggest_index(name, built_in) >= 0)
            luaL_error(L, "%s: '%s' cannot name an attribute", NEW, name);
        memcpy(attribute->name, name, strlen(name));
        attribute->width = check_width(L, name, vertices, 1, 4);
        attribute->values = calloc(vertices * (size_t)attribute->width + 1, sizeof(float));
        if (!attribute->values) luaL_error(L, "%s: out of memory", NEW);
        read_list(
            L, name,
            (Strided){attribute->values, (size_t)attribute->width, vertices, attribute->width});
    }
    lua_pop(L, 1);
    qsort(data->attributes, (size_t)data->attribute_count, sizeof(Attribute), compare_attributes);
}

void mesh_lists_read(lua_State *L, int arg, MeshData *data) {
    static const char *const keys[] = {"positions", "normals", "uvs",        "colors",
                                       "indices",   "mode",    "attributes", NULL};
    Options options = options_check(L, arg, NEW, keys);
    size_t numbers = list_length(&options, "positions");
    if (!options_has(&options, "positions") || numbers % 3)
        luaL_error(L, "%s: 'positions' must be a flat list with 3 numbers for each vertex", NEW);
    Geometry *geometry = &data->geometry;
    Error err;
    if (!geometry_create(geometry, numbers / 3, list_length(&options, "indices"), &err))
        context_raise(L, NEW, &err);
    geometry->mode = (Mode)options_enum(&options, "mode", MODE_NAMES, MODE_TRIANGLES);
    for (const VertexChannel *channel = CHANNELS; channel < CHANNELS + COUNT_OF(CHANNELS);
         channel++) {
        if (!options_push(&options, channel->key)) continue;
        int width = check_width(L, channel->key, geometry->vertex_count, channel->least_width,
                                channel->width);
        read_list(L, channel->key, channel_in(geometry, channel, width));
        lua_pop(L, 1);
    }
    read_indices(&options, geometry);
    read_attributes(&options, data);
    if (!options_has(&options, "normals")) geometry_compute_normals(geometry);
}

static void set_list(lua_State *L, const char *key, Strided in) {
    lua_createtable(L, (int)(in.vertices * (size_t)in.width), 0);
    lua_Integer index = 0;
    for (size_t vertex = 0; vertex < in.vertices; vertex++) {
        for (int i = 0; i < in.width; i++) {
            lua_pushnumber(L, in.first[vertex * in.stride + (size_t)i]);
            lua_rawseti(L, -2, ++index);
        }
    }
    lua_setfield(L, -2, key);
}

void mesh_lists_push(lua_State *L, const MeshData *data) {
    const Geometry *geometry = &data->geometry;
    lua_newtable(L);
    for (const VertexChannel *channel = CHANNELS; channel < CHANNELS + COUNT_OF(CHANNELS);
         channel++)
        set_list(L, channel->key, channel_in(geometry, channel, channel->width));
    size_t count = geometry->index_count ? geometry->index_count : geometry->vertex_count;
    if (!geometry->index_count && geometry->mode == MODE_TRIANGLES) count -= count % 3;
    if (!geometry->index_count && geometry->mode == MODE_LINES) count -= count % 2;
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, 1 + (geometry->index_count ? geometry->indices[i] : (lua_Integer)i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "indices");
    lua_pushstring(L, MODE_NAMES[geometry->mode]);
    lua_setfield(L, -2, "mode");
    lua_newtable(L);
    for (const Attribute *at = data->attributes; at < data->attributes + data->attribute_count;
         at++)
        set_list(L, at->name,
                 (Strided){at->values, (size_t)at->width, geometry->vertex_count, at->width});
    lua_setfield(L, -2, "attributes");
}
