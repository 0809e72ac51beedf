#include "media/image/exif.h"

#include "base/endian.h"

#include <stdint.h>
#include <string.h>

enum { MARKER_APP1 = 0xE1, MARKER_SCAN = 0xDA, TAG_ORIENTATION = 0x112, ENTRY_SIZE = 12 };

typedef struct {
    const uint8_t *bytes;
    size_t size;
    bool little_endian;
} ExifBlock;

// Zero past the end.
static size_t number_at(const ExifBlock *block, size_t at, size_t width) {
    if (at > block->size || width > block->size - at) return 0;
    return (size_t)(block->little_endian ? endian_read_little : endian_read_big)(block->bytes + at,
                                                                                 width);
}

static int tiff_orientation(const uint8_t *bytes, size_t size) {
    ExifBlock tiff = {bytes, size, size > 0 && bytes[0] == 'I'};
    size_t directory = number_at(&tiff, 4, 4), entries = number_at(&tiff, directory, 2);
    for (size_t i = 0; i < entries; i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        if (number_at(&tiff, entry, 2) != TAG_ORIENTATION) continue;
        size_t orientation = number_at(&tiff, entry + 8, 2);
        return orientation >= 1 && orientation <= 8 ? (int)orientation : 1;
    }
    return 1;
}

int exif_orientation(const void *jpeg, size_t size) {
    ExifBlock file = {jpeg, size, false};
    if (number_at(&file, 0, 2) != 0xFFD8) return 1;
    for (size_t at = 2; number_at(&file, at, 1) == 0xFF;) {
        size_t marker = number_at(&file, at + 1, 1), length = number_at(&file, at + 2, 2);
        if (marker == 0xFF) { // padding
            at++;
            continue;
        }
        if (marker == MARKER_SCAN || at + 2 + length > size) break;
        if (marker == MARKER_APP1 && length >= 8 && memcmp(file.bytes + at + 4, "Exif\0", 6) == 0)
            return tiff_orientation(file.bytes + at + 10, length - 8);
        at += 2 + length;
    }
    return 1;
}

bool exif_turn_upright(Image *image, int orientation, Error *err) {
    // How to find an upright pixel among the stored ones.
    static const struct {
        bool swap, mirror_x, mirror_y;
    } TURNS[] = {[2] = {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 1, 0}};
    if (orientation == 1) return true;
    bool swap = TURNS[orientation].swap;
    Image upright;
    if (!image_create(&upright, swap ? image->height : image->width,
                      swap ? image->width : image->height, PIXEL_U8, err))
        return false;
    uint32_t *to = upright.pixels;
    for (int y = 0; y < upright.height; y++) {
        for (int x = 0; x < upright.width; x++) {
            int from_x = swap ? y : x, from_y = swap ? x : y;
            if (TURNS[orientation].mirror_x) from_x = image->width - 1 - from_x;
            if (TURNS[orientation].mirror_y) from_y = image->height - 1 - from_y;
            *to++ = ((uint32_t *)image->pixels)[(size_t)from_y * (size_t)image->width + from_x];
        }
    }
    image_free(image);
    *image = upright;
    return true;
}
