#include "api/gfx/image.h"

#include "api/core/context.h"
#include "gfx/gfx.h"

#include <math.h>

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

static void read_pixel(const Image *image, int x, int y, double values[4]) {
    float rgba[4];
    image_pixel(image, x, y, rgba);
    // Whole steps stay exact, so that a channel of 51 equals 51 / 255 in Lua.
    double steps = image->type == PIXEL_U8 ? UINT8_MAX : UINT16_MAX;
    for (int i = 0; i < 4; i++)
        values[i] = image->type == PIXEL_F32 ? rgba[i] : (int)(rgba[i] * steps + 0.5) / steps;
}

static int push_channels(lua_State *L, const double values[4]) {
    for (int i = 0; i < 4; i++) lua_pushnumber(L, values[i]);
    return 4;
}

static int l_image_pixel(lua_State *L) {
    const Image *image = object_check(L, 1, &IMAGE_TYPE);
    lua_Integer x = luaL_checkinteger(L, 2), y = luaL_checkinteger(L, 3);
    if (x < 0 || y < 0 || x >= image->width || y >= image->height)
        return luaL_error(
            L, "image:pixel: (%I, %I) is outside an image of %dx%d, which starts at (0, 0)", x, y,
            image->width, image->height);
    double values[4];
    read_pixel(image, (int)x, (int)y, values);
    return push_channels(L, values);
}

typedef struct {
    int x, y, width, height;
} Region;

// From the second argument on, or else the whole image.
static Region check_region(lua_State *L, const Image *image) {
    if (lua_gettop(L) < 2) return (Region){0, 0, image->width, image->height};
    lua_Integer x = luaL_checkinteger(L, 2), y = luaL_checkinteger(L, 3);
    lua_Integer width = luaL_checkinteger(L, 4), height = luaL_checkinteger(L, 5);
    if (x < 0 || y < 0 || width < 1 || height < 1 || width > image->width - x ||
        height > image->height - y)
        luaL_error(L, "%Ix%I pixels from (%I, %I) are not a part of an image of %dx%d", width,
                   height, x, y, image->width, image->height);
    return (Region){(int)x, (int)y, (int)width, (int)height};
}

typedef struct {
    double least[4], most[4], mean[4];
} Summary;

// A NaN makes all three NaN, in its channel.
static Summary summarise(lua_State *L) {
    const Image *image = object_check(L, 1, &IMAGE_TYPE);
    Region region = check_region(L, image);
    Summary all = {0};
    for (int y = 0; y < region.height; y++) {
        for (int x = 0; x < region.width; x++) {
            double values[4];
            read_pixel(image, region.x + x, region.y + y, values);
            for (int i = 0; i < 4; i++) {
                bool replaces = (x == 0 && y == 0) || isnan(values[i]);
                if (replaces || values[i] < all.least[i]) all.least[i] = values[i];
                if (replaces || values[i] > all.most[i]) all.most[i] = values[i];
                all.mean[i] += values[i];
            }
        }
    }
    for (int i = 0; i < 4; i++) {
        bool even = all.least[i] == all.most[i]; // then the sum's rounding must not show
        all.mean[i] = even ? all.least[i] : all.mean[i] / region.width / region.height;
    }
    return all;
}

static int l_image_min(lua_State *L) {
    Summary all = summarise(L);
    return push_channels(L, all.least);
}

static int l_image_max(lua_State *L) {
    Summary all = summarise(L);
    return push_channels(L, all.most);
}

static int l_image_mean(lua_State *L) {
    Summary all = summarise(L);
    return push_channels(L, all.mean);
}

static int l_image_data(lua_State *L) {
    const Image *image = object_check(L, 1, &IMAGE_TYPE);
    Region region = check_region(L, image);
    lua_Integer count = 0, total = 4 * (lua_Integer)region.width * region.height;
    lua_createtable(L, total < INT_MAX ? (int)total : INT_MAX, 0);
    for (int y = 0; y < region.height; y++) {
        for (int x = 0; x < region.width; x++) {
            double values[4];
            read_pixel(image, region.x + x, region.y + y, values);
            for (int i = 0; i < 4; i++) {
                lua_pushnumber(L, values[i]);
                lua_rawseti(L, -2, ++count);
            }
        }
    }
    return 1;
}

static void release(void *body) {
    ImageBody *image = body;
    image_free(&image->image);
    gfx_memory_return(image->counted_bytes);
}

static const luaL_Reg methods[] = {
    {"size", l_image_size}, {"pixel", l_image_pixel}, {"min", l_image_min}, {"max", l_image_max},
    {"mean", l_image_mean}, {"data", l_image_data},   {NULL, NULL}};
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
