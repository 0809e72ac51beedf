#include "base/buffer.h"
#include "base/memory.h"
#include "media/image/image.h"

#include <libdeflate.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#ifndef __clang__
#pragma GCC optimize("wrapv") // its JPEG writer shifts bits out of an int
#endif
#endif
#include <stb_image_write.h>

typedef enum { FILE_PNG, FILE_JPEG, FILE_BMP, FILE_TGA, FILE_RAW_TGA, FILE_HDR, FILE_KINDS } Kind;

// Red, green, blue and black quarters. An odd width, since rows are padded in some formats.
enum { WIDTH = 33, HEIGHT = 16 };
static const float QUARTERS[4][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};

static const char QUARTER_NAMES[] = "rgbk";

static Error err;

static void collect(void *file, void *bytes, int size) { buffer_add(file, bytes, (size_t)size); }

static Buffer make_file(Kind kind) {
    float floats[HEIGHT][WIDTH][3];
    uint8_t bytes[HEIGHT][WIDTH][3];
    for (int i = 0; i < HEIGHT * WIDTH * 3; i++) {
        int y = i / 3 / WIDTH, x = i / 3 % WIDTH, channel = i % 3;
        floats[y][x][channel] = QUARTERS[(x >= 16) + 2 * (y >= 8)][channel];
        bytes[y][x][channel] = (uint8_t)(255 * floats[y][x][channel]);
    }
    Buffer file = {0};
    stbi_write_tga_with_rle = kind == FILE_TGA;
    switch (kind) {
    case FILE_PNG: stbi_write_png_to_func(collect, &file, WIDTH, HEIGHT, 3, bytes, 0); break;
    case FILE_JPEG: stbi_write_jpg_to_func(collect, &file, WIDTH, HEIGHT, 3, bytes, 100); break;
    case FILE_BMP: stbi_write_bmp_to_func(collect, &file, WIDTH, HEIGHT, 3, bytes); break;
    case FILE_HDR: stbi_write_hdr_to_func(collect, &file, WIDTH, HEIGHT, 3, floats[0][0]); break;
    default: stbi_write_tga_to_func(collect, &file, WIDTH, HEIGHT, 3, bytes);
    }
    return file;
}

// `corners` names the quarters at the top left, top right, bottom left and bottom right.
static void assert_corners(const Image *image, const char *corners) {
    for (int i = 0; i < 4; i++) {
        float rgba[4];
        image_pixel(image, i % 2 * (image->width - 1), i / 2 * (image->height - 1), rgba);
        const float *expected = QUARTERS[strchr(QUARTER_NAMES, corners[i]) - QUARTER_NAMES];
        for (int channel = 0; channel < 3; channel++)
            assert_float_equal(rgba[channel], expected[channel], 0.02);
        assert_float_equal(rgba[3], 1, 0);
    }
}

static void every_format_decodes_upright(void **state) {
    (void)state;
    for (Kind kind = 0; kind < FILE_KINDS; kind++) {
        Buffer file = make_file(kind);
        Image image;
        assert_true(image_decode(&image, file.data, file.size, "a", &err));
        assert_int_equal(image.width, WIDTH);
        assert_int_equal(image.type, kind == FILE_HDR ? PIXEL_F32 : PIXEL_U8);
        assert_corners(&image, "rgbk");
        image_free(&image);
        buffer_free(&file);
    }
}

static void every_truncation_is_an_error_that_names_the_file(void **state) {
    (void)state;
    for (Kind kind = 0; kind < FILE_KINDS; kind++) {
        Buffer file = make_file(kind);
        size_t padding = kind == FILE_BMP; // after the last pixel
        for (size_t size = 0; size < file.size - padding; size++) {
            Image image;
            if (image_decode(&image, file.data, size, "cut", &err))
                fail_msg("kind %d decodes at %zu of %zu bytes", kind, size, file.size);
            assert_non_null(strstr(err.message, "'cut'"));
        }
        buffer_free(&file);
    }
}

static void a_jpeg_turns_as_its_exif_says(void **state) {
    (void)state;
    // From the standard's table of where row 0 and column 0 belong.
    static const char *const upright[] = {"rgbk", "grkb", "kbgr", "bkrg",
                                          "rbgk", "brkg", "kgbr", "gkrb"};
    static const char big[] = "\xFF\xE1\0\x22"
                              "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0\0";
    static const char little[] = "\xFF\xE1\0\x22"
                                 "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0\0";
    Buffer plain = make_file(FILE_JPEG);
    for (int i = 0; i < 16; i++) {
        Buffer file = {0};
        buffer_add(&file, plain.data, 2);
        buffer_add(&file, i < 8 ? big : little, sizeof big - 1);
        *(char *)memchr(file.data, '?', file.size) = (char)(i % 8 + 1);
        buffer_add(&file, plain.data + 2, plain.size - 2);
        Image image;
        assert_true(image_decode(&image, file.data, file.size, "a", &err));
        assert_int_equal(image.width, i % 8 < 4 ? WIDTH : HEIGHT);
        assert_corners(&image, upright[i % 8]);
        image_free(&image);
        buffer_free(&file);
    }
    buffer_free(&plain);
}

static void add_chunk(Buffer *file, const char *type, const void *data, size_t size) {
    buffer_add(file, (uint8_t[]){0, 0, 0, (uint8_t)size}, 4);
    buffer_add(file, type, 4);
    buffer_add(file, data, size);
    uint32_t crc = libdeflate_crc32(0, file->data + file->size - size - 4, size + 4);
    for (int shift = 24; shift >= 0; shift -= 8) buffer_add(file, &(uint8_t){crc >> shift}, 1);
}

// Of one pixel, whatever width it claims.
static bool decode_png(Image *image, int width, int depth, int type, const char *pixel,
                       size_t size) {
    uint8_t row[16] = {0}, packed[64];
    memcpy(row + 1, pixel, size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size = libdeflate_zlib_compress(compressor, row, size + 1, packed, sizeof packed);
    libdeflate_free_compressor(compressor);
    Buffer file = {0};
    buffer_add_text(&file, "\x89PNG\r\n\x1A\n");
    add_chunk(&file, "IHDR", (uint8_t[13]){0, 0, width >> 8, width, 0, 0, 0, 1, depth, type}, 13);
    add_chunk(&file, "PLTE", "\0\0\0\x33\x66\x99", type == 3 ? 6 : 3);
    add_chunk(&file, "IDAT", packed, size);
    add_chunk(&file, "IEND", "", 0);
    bool decoded = image_decode(image, file.data, file.size, "a.png", &err);
    buffer_free(&file);
    return decoded;
}

static void grey_stays_grey_and_16_bits_stay_16_bits(void **state) {
    (void)state;
    static const struct {
        int depth, type;
        const char *pixel;
        double most, rgba[4];
    } cases[] = {
        {1, 0, "\x80", 1, {1, 1, 1, 1}},
        {2, 0, "\x40", 3, {1, 1, 1, 3}},
        {4, 3, "\x10", 5, {1, 2, 3, 5}},
        {8, 4, "\x07\x09", 255, {7, 7, 7, 9}},
        {16, 0, "\1\2", 65535, {258, 258, 258, 65535}},
        {16, 6, "\1\2\1\3\1\4\1\5", 65535, {258, 259, 260, 261}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Image image;
        const char *pixel = cases[i].pixel;
        assert_true(decode_png(&image, 1, cases[i].depth, cases[i].type, pixel, strlen(pixel)));
        float rgba[4];
        image_pixel(&image, 0, 0, rgba);
        for (int c = 0; c < 4; c++)
            assert_float_equal(rgba[c], cases[i].rgba[c] / cases[i].most, 1e-7);
        image_free(&image);
    }
}

static void what_is_refused_is_explained(void **state) {
    (void)state;
    Image image;
    assert_false(decode_png(&image, 20000, 8, 0, "\1", 1));
    assert_non_null(strstr(err.message, "image_side"));
    assert_false(image_decode(&image, "RIFF....WEBPVP8 ", 16, "a.png", &err));
    assert_non_null(strstr(err.message, "WebP"));
    assert_false(image_decode(&image, "v/1\1\2\0\0\0", 8, "a.png", &err));
    assert_non_null(strstr(err.message, "EXR"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_decodes_upright),
        cmocka_unit_test(every_truncation_is_an_error_that_names_the_file),
        cmocka_unit_test(a_jpeg_turns_as_its_exif_says),
        cmocka_unit_test(grey_stays_grey_and_16_bits_stay_16_bits),
        cmocka_unit_test(what_is_refused_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
