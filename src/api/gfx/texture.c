#include "api/gfx/texture.h"

#include "api/core/context.h"
#include "api/gfx/image.h"
#include "api/math/vector.h"
#include "gfx/draw/profile.h"
#include "os/untimed.h"

#include <limits.h>
#include <math.h>
#include <string.h>

typedef struct {
    Texture *texture;
    bool restored;
} TextureBody;

static const ObjectType TEXTURE_TYPE;
static const char NEW[] = "fx.texture.new";

Sampling texture_check_sampling(const Options *options, Sampling defaults) {
    static const char *const filters[] = {"linear", "nearest", NULL};
    static const char *const wraps[] = {"clamp", "repeat", "mirror", NULL};
    Sampling sampling;
    memset(&sampling, 0, sizeof sampling); // its bytes may be hashed
    sampling.filter = (Filter)options_enum(options, "filter", filters, (int)defaults.filter);
    sampling.wrap = (Wrap)options_enum(options, "wrap", wraps, (int)defaults.wrap);
    sampling.two_wraps = defaults.two_wraps && !options_has(options, "wrap");
    sampling.v_wrap = defaults.v_wrap;
    sampling.mipmaps = options_bool(options, "mipmaps", defaults.mipmaps);
    sampling.anisotropy =
        options_integer(options, "anisotropy", defaults.anisotropy, 1, MAX_ANISOTROPY);
    return sampling;
}

int texture_check_layer(const Options *options, const TextureDesc *desc, int mip) {
    if (desc->shape != SHAPE_CUBE && options_has(options, "face"))
        luaL_error(options->L, "%s: only a cube map has faces", options->function);
    if (desc->shape != SHAPE_VOLUME && options_has(options, "slice"))
        luaL_error(options->L, "%s: only a 3D texture has slices", options->function);
    const char *key = desc->shape == SHAPE_CUBE ? "face" : "slice";
    return options_integer(options, key, 1, 1, texture_layer_count(desc, mip)) - 1;
}

static void read_size(const Options *options, TextureDesc *desc) {
    lua_State *L = options->L;
    options_push(options, "size");
    double sides[4] = {lua_tonumber(L, -1), lua_tonumber(L, -1)};
    int count = lua_type(L, -1) == LUA_TNUMBER ? 2 : vector_read(L, -1, sides);
    bool good = count == 2 || (count == 3 && desc->shape != SHAPE_CUBE);
    for (int i = 0; good && i < count; i++) good = sides[i] >= 1 && sides[i] == floor(sides[i]);
    if (!good) options_fail(options, "size", "whole pixels, as 256 or { 320, 180 }");
    lua_pop(L, 1);
    desc->width = (int)fmin(sides[0], INT_MAX);
    desc->height = (int)fmin(sides[1], INT_MAX);
    if (count < 3) return;
    desc->shape = SHAPE_VOLUME;
    desc->layers = (int)fmin(sides[2], INT_MAX);
}

// Writes the list at `index`, once all of it has proved to be numbers.
static void write_data(lua_State *L, Texture *texture, int index, const char *function) {
    const TextureDesc *desc = texture_desc(texture);
    int channels = texture_channels(desc->format), layers = texture_layer_count(desc, 0);
    size_t layer_pixels = (size_t)desc->width * (size_t)desc->height,
           pixels = layer_pixels * (size_t)layers;
    size_t given = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
    if (given != pixels * (size_t)channels)
        luaL_error(L, "%s: the data must be a list of %I numbers (%d for each pixel), but has %I",
                   function, (lua_Integer)pixels * channels, channels, (lua_Integer)given);
    float *values = lua_newuserdatauv(L, pixels * sizeof(float[4]), 0);
    lua_Integer entry = 0;
    for (size_t i = 0; i < 4 * pixels; i++) {
        values[i] = (float)(i % 4 == 3);
        if (i % 4 >= (size_t)channels) continue;
        if (lua_rawgeti(L, index, ++entry) != LUA_TNUMBER)
            luaL_error(L, "%s: data[%I] must be a number, got %s", function, entry,
                       object_type_name(L, -1));
        values[i] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    Error err;
    bool ok = true;
    untimed_begin();
    for (int layer = 0; ok && layer < layers; layer++) {
        Image image = {desc->width, desc->height, PIXEL_F32,
                       values + 4 * layer_pixels * (size_t)layer};
        ok = texture_write(texture, layer, &image, &err);
    }
    untimed_end();
    if (!ok) context_raise(L, function, &err);
    lua_pop(L, 1);
}

static void keep(lua_State *L, TextureBody *body, const char *name) {
    KeptList *list = &context_of(L)->kept;
    Kept *kept = kept_find(list, name);
    if (kept && kept->claimed)
        luaL_error(L, "%s: another texture is already kept as '%s'", NEW, name);
    if (!kept) kept = kept_add(list, name);
    Error why; // one of another kind simply starts afresh
    body->restored = kept->texture && texture_assign(body->texture, kept->texture, &why);
    texture_release(kept->texture);
    kept->texture = texture_retain(body->texture);
    kept->claimed = true;
}

static int l_texture_new(lua_State *L) {
    static const char *const keys[] = {"size",    "scale",      "format", "data",   "depth",
                                       "cube",    "samples",    "keep",   "filter", "wrap",
                                       "mipmaps", "anisotropy", NULL};
    Options options = options_check(L, 1, NEW, keys);
    TextureDesc desc = {.shape = options_bool(&options, "cube", false) ? SHAPE_CUBE : SHAPE_FLAT};
    desc.format = (Format)options_enum(&options, "format", FORMAT_NAMES, FORMAT_RGBA8);
    desc.sampling = texture_check_sampling(&options, (Sampling){0});
    desc.samples = options_integer(&options, "samples", 1, 1, 32);
    desc.depth = options_bool(&options, "depth", false);
    const char *name = options_string(&options, "keep", NULL);
    double scale = options_positive(&options, "scale", 1);
    bool sized = options_has(&options, "size");
    if (sized && options_has(&options, "scale"))
        return luaL_error(L, "%s: give 'size' or 'scale', not both", NEW);
    if (!sized && (desc.shape == SHAPE_CUBE || options_has(&options, "data")))
        return luaL_error(L, "%s: 'cube' and 'data' need a 'size'", NEW);
    Context *context = context_reading(L, sized ? READS_FIXED : READS_SIZE);
    desc.width = followers_side(context->settings.width, scale);
    desc.height = followers_side(context->settings.height, scale);
    if (sized) read_size(&options, &desc);

    Error err;
    if (!texture_check_desc(&desc, &err)) return context_raise(L, NEW, &err);
    context_weigh(L, texture_bytes(&desc));
    TextureBody *body = (TextureBody *)texture_push_slot(L);
    untimed_begin();
    body->texture = texture_create(&desc, &err);
    untimed_end();
    if (!body->texture) return context_raise(L, NEW, &err);
    if (options_push(&options, "data")) {
        write_data(L, body->texture, lua_gettop(L), NEW);
        lua_pop(L, 1);
    }
    if (name) keep(L, body, name);
    if (!sized) followers_add(&context->followers, body->texture, scale);
    return 1;
}

static void note_size(lua_State *L, const Texture *texture) {
    if (followers_include(&context_reading(L, READS_FIXED)->followers, texture))
        context_learn_size(L);
}

static int l_texture_size(lua_State *L) {
    const Texture *texture = texture_check(L, 1);
    const TextureDesc *desc = texture_desc(texture);
    note_size(L, texture);
    lua_pushinteger(L, desc->width);
    lua_pushinteger(L, desc->height);
    if (desc->shape != SHAPE_VOLUME) return 2;
    lua_pushinteger(L, desc->layers);
    return 3;
}

static int l_texture_read(lua_State *L) {
    static const char *const keys[] = {"face", "slice", "mip", NULL};
    Texture *texture = texture_check(L, 1);
    const TextureDesc *desc = texture_desc(texture);
    Options options = options_check(L, 2, "texture:read", keys);
    int mip = options_integer(&options, "mip", 0, 0, texture_mip_count(desc) - 1);
    int layer = texture_check_layer(&options, desc, mip);
    note_size(L, texture);
    Image *image = image_push_counted(L, texture_read_bytes(desc, mip), options.function);
    Error err;
    untimed_begin();
    bool ok = texture_read(texture, layer, mip, image, &err);
    untimed_end();
    return ok ? 1 : context_raise(L, options.function, &err);
}

static int l_texture_prefetch(lua_State *L) {
    Texture *texture = texture_check(L, 1);
    untimed_begin();
    texture_prefetch(texture);
    untimed_end();
    return 0;
}

static int l_texture_write(lua_State *L) {
    Texture *texture = texture_check(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    profile_before_write(texture);
    write_data(L, texture, 2, "texture:write");
    return 0;
}

static int l_texture_swap(lua_State *L) {
    Texture *a = texture_check(L, 1), *b = texture_check(L, 2);
    Error err;
    if (!texture_swap(a, b, &err)) return context_raise(L, "texture:swap", &err);
    profile_note_swap(a, b);
    return 0;
}

static int l_texture_sampler(lua_State *L) {
    static const char *const keys[] = {"filter", "wrap", "mipmaps", "anisotropy", NULL};
    Texture *texture = texture_check(L, 1);
    Options options = options_check(L, 2, "texture:sampler", keys);
    Sampling own = texture_desc(texture)->sampling,
             sampling = texture_check_sampling(&options, own);
    if (sampling.mipmaps && !own.mipmaps)
        return luaL_error(
            L, "texture:sampler: the texture has no mipmaps (make it with mipmaps = true)");
    sampler_push(L, texture, sampling);
    return 1;
}

// Made once, and then held as the texture's user value.
static int push_depth(lua_State *L, Texture *depth) {
    if (lua_getiuservalue(L, 1, 1) != LUA_TNIL || !depth) return 1;
    texture_push(L, depth);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, 1);
    return 1;
}

static int l_texture_index(lua_State *L) {
    static const char *const fields[] = {"depth", "restored", "format", NULL};
    const TextureBody *body = object_check(L, 1, &TEXTURE_TYPE);
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    if (strcmp(key, "depth") == 0) return push_depth(L, texture_depth(body->texture));
    if (strcmp(key, "restored") == 0)
        lua_pushboolean(L, body->restored);
    else if (strcmp(key, "format") == 0)
        lua_pushstring(L, FORMAT_NAMES[texture_desc(body->texture)->format]);
    else
        return object_index_method(L, fields);
    return 1;
}

static int l_texture_eq(lua_State *L) {
    lua_pushboolean(L, texture_test(L, 1) == texture_test(L, 2));
    return 1;
}

static void release(void *body) { texture_release(*(Texture **)body); }

static const luaL_Reg methods[] = {
    {"size", l_texture_size},
    {"read", l_texture_read},
    {"prefetch", l_texture_prefetch},
    {"write", l_texture_write},
    {"swap", l_texture_swap},
    {"sampler", l_texture_sampler},
    {NULL, NULL},
};
static const luaL_Reg metamethods[] = {
    {"__index", l_texture_index}, {"__eq", l_texture_eq}, {NULL, NULL}};
static const ObjectType TEXTURE_TYPE = {"fx.Texture", methods, metamethods, release};
static const ObjectType SAMPLER_TYPE = {"fx.Sampler", .release = release};

Texture **texture_push_slot(lua_State *L) {
    return object_new(L, &TEXTURE_TYPE, sizeof(TextureBody), 1);
}

void texture_push(lua_State *L, Texture *texture) {
    Texture **slot = texture_push_slot(L);
    *slot = texture_retain(texture);
}

Texture *texture_test(lua_State *L, int index) {
    Texture **slot = object_test(L, index, &TEXTURE_TYPE);
    return slot ? *slot : NULL;
}

Texture *texture_check(lua_State *L, int arg) {
    return *(Texture **)object_check(L, arg, &TEXTURE_TYPE);
}

void sampler_push(lua_State *L, Texture *texture, Sampling sampling) {
    Sampler *sampler = object_new(L, &SAMPLER_TYPE, sizeof *sampler, 0);
    *sampler = (Sampler){texture_retain(texture), sampling};
}

const Sampler *sampler_test(lua_State *L, int index) {
    return object_test(L, index, &SAMPLER_TYPE);
}

void texture_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"new", l_texture_new}, {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_setfield(L, -2, "texture");
}
