#include "api/gfx/image.h"

#include "api/core/context.h"
#include "gfx/gfx.h"

typedef struct {
    Image image;
    size_t counted_bytes;
} ImageBody;

static const ObjectType IMAGE_TYPE;

static int l_image_size(lua_State *L) {
    const Image *image = object_check(L, 1, &IMAGE_TYPE);
    lua_pushinteger(L, image->width);
    lua_pushinteger(L, image->height);
    return 2;
}

static int l_image_pixel(lua_State *L) {
    const Image *image = object_check(L, 1, &IMAGE_TYPE);
    lua_Integer x = luaL_checkinteger(L, 2), y = luaL_checkinteger(L, 3);
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return luaL_error(
            L, "image:pixel: (%I, %I) is outside an image of %dx%d, which starts at (0, 0)", x, y,
            image->width, image->height);
    float rgba[4];
    image_pixel(image, (int)x, (int)y, rgba);
    // Whole steps stay exact, so that a channel of 51 equals 51 / 255 in Lua.
    double steps = image->type == PIXEL_U8 ? UINT8_MAX : UINT16_MAX;
    for (int i = 0; i < 4; i++)
        lua_pushnumber(L,
                       image->type == PIXEL_F32 ? rgba[i] : (int)(rgba[i] * steps + 0.5) / steps);
    return 4;
}

static void release(void *body) {
    ImageBody *image = body;
    image_free(&image->image);
    gfx_memory_return(image->counted_bytes);
}

static const luaL_Reg methods[] = {{"size", l_image_size}, {"pixel", l_image_pixel}, {NULL, NULL}};
static const ObjectType IMAGE_TYPE = {"fx.Image", methods, NULL, release};

Image *image_push_counted(lua_State *L, size_t bytes, const char *function) {
    context_weigh(L, bytes);
    ImageBody *body = object_new(L, &IMAGE_TYPE, sizeof *body, 1);
    Error err;
    if (!gfx_memory_reserve(bytes, &err)) context_raise(L, function, &err);
    body->counted_bytes = bytes;
    return &body->image;
}

Image *image_test(lua_State *L, int index) { return object_test(L, index, &IMAGE_TYPE); }
