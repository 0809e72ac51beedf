#include "media/png.h"

#include "base/output.h"

#include <libdeflate.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { COLOR_RGB = 2, COLOR_RGBA = 6, FILTER_SUB = 1, COMPRESSION_LEVEL = 1 };
static const size_t MAX_CHUNK_SIZE = (size_t)1 << 30;

static void put_big_endian(uint8_t *to, uint32_t number) {
    for (int i = 0; i < 4; i++) to[i] = (uint8_t)(number >> (24 - 8 * i));
}

static void add_chunk(Buffer *png, const char *type, const void *data, size_t size) {
    uint8_t *chunk = buffer_extend(png, size + 12);
    if (!chunk) return;
    put_big_endian(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    memcpy(chunk + 8, data, size);
    put_big_endian(chunk + 8 + size, libdeflate_crc32(0, chunk + 4, size + 4));
}

// Each byte less that of the pixel to its left. On renders, trying the other filters too saves a
// few percent of the size, and so do the higher levels of compression; both take twice the time.
// Writes up to one byte past the end.
static void filter_rows(const Image *image, PngOptions options, uint8_t *to) {
    typedef uint8_t Pixel __attribute__((vector_size(4)));
    int width = image->width, channels = options.alpha ? 4 : 3;
    for (int y = 0; y < image->height; y++) {
        size_t row = (size_t)(options.bottom_up ? image->height - 1 - y : y);
        const uint8_t *from = (const uint8_t *)image->pixels + row * image_row_size(image);
        *to++ = FILTER_SUB;
        Pixel left = {0}, pixel;
        for (int x = 0; x < width; x++, from += 4, to += channels, left = pixel) {
            memcpy(&pixel, from, 4);
            Pixel step = pixel - left;
            memcpy(to, &step, 4);
        }
    }
}

static bool encode_bytes(const Image *image, PngOptions options, Buffer *png) {
    size_t size = (size_t)image->height * (1 + (size_t)image->width * (options.alpha ? 4 : 3));
    size_t room = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *filtered = malloc(size + 1), *packed = malloc(room);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    bool good = filtered && packed && compressor;
    if (good) {
        filter_rows(image, options, filtered);
        size = libdeflate_zlib_compress(compressor, filtered, size, packed, room);
        uint8_t header[13] = {[8] = 8, options.alpha ? COLOR_RGBA : COLOR_RGB};
        put_big_endian(header, (uint32_t)image->width);
        put_big_endian(header + 4, (uint32_t)image->height);
        buffer_add_text(png, "\x89PNG\r\n\x1A\n");
        add_chunk(png, "IHDR", header, sizeof header);
        for (size_t at = 0; at < size; at += MAX_CHUNK_SIZE)
            add_chunk(png, "IDAT", packed + at,
                      size - at < MAX_CHUNK_SIZE ? size - at : MAX_CHUNK_SIZE);
        add_chunk(png, "IEND", "", 0);
    }
    libdeflate_free_compressor(compressor);
    free(filtered);
    free(packed);
    return good && !png->failed;
}

bool png_encode(const Image *image, PngOptions options, Buffer *png, Error *err) {
    Image bytes = {0};
    if (image->type != PIXEL_U8) {
        if (!image_create(&bytes, image->width, image->height, PIXEL_U8, err)) return false;
        for (int y = 0; y < image->height; y++) {
            for (int x = 0; x < image->width; x++) {
                float rgba[4];
                image_pixel(image, x, y, rgba);
                image_set_pixel(&bytes, x, y, rgba);
            }
        }
    }
    bool encoded = encode_bytes(bytes.pixels ? &bytes : image, options, png);
    image_free(&bytes);
    return encoded || error_set(err, "out of memory for a %dx%d PNG", image->width, image->height);
}

bool png_save(const Image *image, PngOptions options, const char *path, Error *err) {
    Buffer png = {0};
    bool saved =
        png_encode(image, options, &png, err) && output_save(path, png.data, png.size, err);
    buffer_free(&png);
    return saved;
}
