#include "gfx/texture/texel_list.h"

#include <string.h>

Texture *texel_list_create(const float *texels, size_t count, Error *err) {
    size_t rows = count ? (count - 1) / TEXEL_LIST_WIDTH + 1 : 1;
    size_t width = rows > 1 ? TEXEL_LIST_WIDTH : count ? count : 1;
    TextureDesc desc = {.width = (int)width,
                        .height = rows < INT32_MAX ? (int)rows : INT32_MAX,
                        .format = FORMAT_RGBA32F,
                        .sampling.filter = FILTER_NEAREST};
    Texture *texture = texture_create(&desc, err);
    if (!texture || !count) return texture;
    Image image = {0};
    bool ok = image_create(&image, desc.width, desc.height, PIXEL_F32, err);
    if (ok) {
        memcpy(image.pixels, texels, count * sizeof(float[4]));
        memset((float *)image.pixels + 4 * count, 0, (rows * width - count) * sizeof(float[4]));
        image_flip(&image); // its bottom row is the texture's first
        ok = texture_write(texture, 0, &image, err);
    }
    image_free(&image);
    if (ok) return texture;
    texture_release(texture);
    return NULL;
}
