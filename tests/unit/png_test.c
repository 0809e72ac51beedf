#include "base/memory.h"
#include "media/image/png.h"

#include <libdeflate.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static Error err;

static void a_written_png_reads_back_the_same(void **state) {
    (void)state;
    uint32_t random = 1;
    for (int i = 0; i < 32; i++) {
        PngOptions options = {.alpha = i % 2, .bottom_up = i / 2 % 2};
        Image image, read;
        assert_true(image_create(&image, 1 + i * 3, 1 + i % 5, PIXEL_U8, &err));
        size_t size = image_row_size(&image) * (size_t)image.height;
        uint8_t *bytes = image.pixels;
        for (size_t at = 0; at < size; at++) bytes[at] = (random = random * 1664525 + 1) >> 24;
        Buffer file = {0};
        assert_true(png_encode(&image, options, &file, &err));
        assert_true(image_decode(&read, file.data, file.size, "a", &err));
        if (options.bottom_up) image_flip(&read);
        for (size_t at = 3; !options.alpha && at < size; at += 4) bytes[at] = 255;
        assert_memory_equal(read.pixels, bytes, size);
        image_free(&image);
        image_free(&read);
        buffer_free(&file);
    }
}

// Each byte is one of `levels` values: 1 is flat, and 256 does not compress at all.
static Buffer encode_noise(int width, int height, unsigned levels, uint32_t seed) {
    Image image;
    assert_true(image_create(&image, width, height, PIXEL_U8, &err));
    uint8_t *bytes = image.pixels;
    for (size_t at = 0; at < image_row_size(&image) * (size_t)height; at++)
        bytes[at] = ((seed = seed * 1664525 + 1) >> 24) % levels;
    Buffer file = {0};
    assert_true(png_encode(&image, (PngOptions){.alpha = true}, &file, &err));
    image_free(&image);
    return file;
}

static uint32_t big_endian(const char *at) {
    uint32_t number = 0;
    for (int i = 0; i < 4; i++) number = number << 8 | (uint8_t)at[i];
    return number;
}

static void assert_inflates_to(const char *packed, size_t size, size_t expected) {
    struct libdeflate_decompressor *reader = libdeflate_alloc_decompressor();
    void *rows = memory_zeroed(1, expected);
    assert_int_equal(libdeflate_zlib_decompress(reader, packed, size, rows, expected, NULL),
                     LIBDEFLATE_SUCCESS);
    free(rows);
    libdeflate_free_decompressor(reader);
}

// Our own reader skips the checksums, but browsers do not.
static void another_library_agrees_with_every_checksum(void **state) {
    (void)state;
    // 64x255 fills a stored block of 65,535 bytes exactly.
    static const int sizes[][2] = {{1, 1}, {64, 255}, {64, 256}, {64, 510}, {701, 403}};
    for (size_t i = 0; i < COUNT_OF(sizes) * 3; i++) {
        int width = sizes[i / 3][0], height = sizes[i / 3][1], chunks = 0;
        Buffer file = encode_noise(width, height, 1U << i % 3 * 4, 1);
        for (size_t at = 8; at < file.size; chunks++) {
            size_t size = big_endian(file.data + at);
            const char *type = file.data + at + 4;
            assert_int_equal(big_endian(type + 4 + size), libdeflate_crc32(0, type, 4 + size));
            if (memcmp(type, "IDAT", 4) == 0)
                assert_inflates_to(type + 4, size, (size_t)height * (1 + 4 * (size_t)width));
            at += 12 + size;
        }
        assert_int_equal(chunks, 3);
        buffer_free(&file);
    }
}

static void a_picture_gives_the_same_file_wherever_its_memory_lies(void **state) {
    (void)state;
    void *held[400];
    for (size_t i = 0; i < COUNT_OF(held); i++) {
        Buffer first = encode_noise(160, 90, 2U << i % 4, (uint32_t)i);
        held[i] = memory_zeroed(1, 100000 + 1000 * i); // moves what is allocated next
        Buffer second = encode_noise(160, 90, 2U << i % 4, (uint32_t)i);
        assert_int_equal(first.size, second.size);
        assert_true(memcmp(first.data, second.data, first.size) == 0);
        buffer_free(&first);
        buffer_free(&second);
    }
    for (size_t i = 0; i < COUNT_OF(held); i++) free(held[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_written_png_reads_back_the_same),
        cmocka_unit_test(another_library_agrees_with_every_checksum),
        cmocka_unit_test(a_picture_gives_the_same_file_wherever_its_memory_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
