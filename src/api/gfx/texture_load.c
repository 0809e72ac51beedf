#include "api/gfx/texture_load.h"

#include "api/core/context.h"
#include "api/core/loaded.h"
#include "api/core/options.h"
#include "api/gfx/texture.h"
#include "base/hash.h"
#include "media/image/panorama.h"
#include "os/untimed.h"

#include <lauxlib.h>

static const char FUNCTION[] = "fx.texture.load";

static bool decode(const TextureSource *source, const char *path, Image *image, Error *err) {
    const Buffer *contents = source->contents;
    if (!(contents ? image_decode(image, contents->data, contents->size, path, err)
                   : image_load(image, path, err)))
        return false;
    // OpenGL decodes sRGB in 8 bits only. Radiance files are linear already.
    if (!source->srgb || image->type != PIXEL_U16 || image_decode_srgb(image, err)) return true;
    image_free(image);
    return false;
}

static Texture *create_for(const TextureSource *source, int width, int height, PixelType type,
                           Error *err) {
    static const Format FORMATS[] = {FORMAT_RGBA8, FORMAT_RGBA16, FORMAT_RGBA32F};
    TextureDesc desc = {
        .width = width,
        .height = height,
        .shape = source->cube ? SHAPE_CUBE : SHAPE_FLAT,
        .format = source->srgb && type == PIXEL_U8 ? FORMAT_SRGBA8 : FORMATS[type],
        .sampling = source->sampling,
    };
    Texture *texture = texture_create(&desc, err);
    if (!texture) error_prefix(err, "cannot load '%s': ", source->paths[0]);
    return texture;
}

static bool write_panorama(Texture *texture, const Image *panorama, Error *err) {
    bool good = true;
    for (int i = 0; good && i < CUBE_FACES; i++) {
        Image face;
        good = panorama_face(panorama, i, texture_desc(texture)->width, &face, err) &&
               texture_write(texture, i, &face, err);
        image_free(&face);
    }
    return good;
}

static bool write_faces(Texture *texture, const TextureSource *source, const Image *first,
                        Error *err) {
    bool good = texture_write(texture, 0, first, err);
    for (int i = 1; good && i < CUBE_FACES; i++) {
        Image face;
        if (!decode(source, source->paths[i], &face, err)) return false;
        if (face.width != first->width || face.height != first->height)
            good =
                error_set(err, "the face '%s' is %dx%d, but the first is %dx%d", source->paths[i],
                          face.width, face.height, first->width, first->height);
        else if ((face.type == PIXEL_F32) != (first->type == PIXEL_F32))
            good =
                error_set(err, "the face '%s' has another depth than the first", source->paths[i]);
        else
            good = texture_write(texture, i, &face, err);
        image_free(&face);
    }
    return good;
}

static Texture *upload(const TextureSource *source, const Image *image, Error *err) {
    bool faces = source->paths[1], panorama = source->cube && !faces;
    if (source->cube && (faces ? image->width != image->height : image->width <= image->height)) {
        error_set(err, "'%s' is %dx%d, but %s", source->paths[0], image->width, image->height,
                  faces ? "a cube map's face must be square"
                        : "an equirectangular picture is twice as wide as it is high");
        return NULL;
    }
    int side = (image->width + 3) / 4; // four faces go round the horizon
    Texture *texture = create_for(source, panorama ? side : image->width,
                                  panorama ? side : image->height, image->type, err);
    if (!texture) return NULL;
    if (panorama ? write_panorama(texture, image, err)
        : faces  ? write_faces(texture, source, image, err)
                 : texture_write(texture, 0, image, err))
        return texture;
    texture_release(texture);
    return NULL;
}

static void release(void *texture) { texture_release(texture); }

static Loaded identify(const TextureSource *source) {
    const Sampling *sampling = &source->sampling;
    int options[] = {source->srgb,
                     source->cube,
                     sampling->filter,
                     sampling->wrap,
                     sampling_v_wrap(*sampling),
                     sampling->mipmaps,
                     sampling->anisotropy};
    Loaded loaded = {hash_bytes(0, options, sizeof options), source->version, .release = release};
    for (int i = 0; i < CUBE_FACES && source->paths[i]; i++) {
        loaded.key = hash_text(loaded.key, source->paths[i]);
        if (!source->contents) loaded.version = loaded_stamp(loaded.version, source->paths[i]);
    }
    return loaded;
}

void texture_push_loaded(lua_State *L, const TextureSource *source, const char *function) {
    Texture **slot = texture_push_slot(L);
    Loaded loaded = identify(source);
    Texture *texture = loaded_find(loaded.key, loaded.version);
    if (!texture) {
        Image image;
        Error err;
        untimed_begin();
        if (decode(source, source->paths[0], &image, &err)) texture = upload(source, &image, &err);
        image_free(&image);
        untimed_end();
        if (!texture) luaL_error(L, "%s: %s", function, err.message);
        loaded.value = texture;
        loaded.bytes = texture_bytes(texture_desc(texture));
        loaded_keep(loaded);
    }
    *slot = texture_copy(texture); // a scene may draw into it
    context_weigh(L, loaded.bytes);
}

static int l_texture_load(lua_State *L) {
    static const char *const keys[] = {"srgb",    "cube",       "filter", "wrap",
                                       "mipmaps", "anisotropy", NULL};
    bool faces = lua_istable(L, 1);
    Options options = options_check(L, 2, FUNCTION, keys);
    TextureSource source = {
        .srgb = options_bool(&options, "srgb", false),
        .cube = options_bool(&options, "cube", faces),
    };
    source.sampling = texture_check_sampling(
        &options, (Sampling){.wrap = source.cube ? WRAP_CLAMP : WRAP_REPEAT});
    if (faces && (!source.cube || lua_rawlen(L, 1) != CUBE_FACES))
        luaL_error(L, "%s: expected a path, or a cube map's six (+x, -x, +y, -y, +z, -z)",
                   FUNCTION);
    Path paths[CUBE_FACES];
    for (int i = 0; i < (faces ? CUBE_FACES : 1); i++) {
        if (faces) lua_rawgeti(L, 1, i + 1);
        paths[i] = context_check_path(L, faces ? lua_gettop(L) : 1, FUNCTION);
        source.paths[i] = paths[i].text;
    }
    texture_push_loaded(L, &source, FUNCTION);
    return 1;
}

void texture_load_open(lua_State *L) {
    lua_getfield(L, -1, "texture");
    lua_pushcfunction(L, l_texture_load);
    lua_setfield(L, -2, "load");
    lua_pop(L, 1);
}
