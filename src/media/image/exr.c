#include "media/image/exr.h"

#include "base/endian.h"
#include "os/file.h"
#include "os/output.h"

#include <stdint.h>
#include <string.h>

enum { MAGIC = 20000630, VERSION = 2, TYPE_FLOAT = 2 };
enum { LINE_HEAD = 8, LINE_OFFSET = 8, PIXEL_SIZE = 16 }; // bytes
enum { WINDOW_END_AT = 8 + sizeof "dataWindow" + sizeof "box2i" + 4 + 8 };
enum { MOST_PIXELS = 1 << 26 }; // 1 GiB

// A line holds its channels one after another, sorted by name: A, B, G, R.
static const char CHANNELS[4][2] = {"A", "B", "G", "R"};

static void add_word(Buffer *exr, uint32_t word) {
    const uint8_t bytes[] = {word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24};
    buffer_add(exr, bytes, sizeof bytes);
}

static uint32_t word_at(const char *place) { return (uint32_t)endian_read_little(place, 4); }

static void add_float(Buffer *exr, float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    add_word(exr, word);
}

static void begin_attribute(Buffer *exr, const char *name, const char *type, uint32_t size) {
    buffer_add(exr, name, strlen(name) + 1);
    buffer_add(exr, type, strlen(type) + 1);
    add_word(exr, size);
}

static void add_window(Buffer *exr, const char *name, int width, int height) {
    begin_attribute(exr, name, "box2i", 16);
    const int corners[] = {0, 0, width - 1, height - 1};
    for (int i = 0; i < 4; i++) add_word(exr, (uint32_t)corners[i]);
}

static size_t line_size(int width) { return LINE_HEAD + (size_t)width * PIXEL_SIZE; }

// All that comes before the first line. Stored snapshots are known by these bytes: keep them.
static void add_header(Buffer *exr, int width, int height) {
    add_word(exr, MAGIC);
    add_word(exr, VERSION);
    add_window(exr, "dataWindow", width, height);
    add_window(exr, "displayWindow", width, height);
    begin_attribute(exr, "channels", "chlist", 4 * 18 + 1);
    for (int c = 0; c < 4; c++) {
        buffer_add(exr, CHANNELS[c], 2);
        const uint32_t fields[] = {TYPE_FLOAT, 0, 1, 1}; // flags, then sampling along x and y
        for (int i = 0; i < 4; i++) add_word(exr, fields[i]);
    }
    buffer_add(exr, "", 1);
    begin_attribute(exr, "compression", "compression", 1);
    buffer_add(exr, "", 1); // none
    begin_attribute(exr, "lineOrder", "lineOrder", 1);
    buffer_add(exr, "", 1); // top first
    begin_attribute(exr, "pixelAspectRatio", "float", 4);
    add_float(exr, 1);
    begin_attribute(exr, "screenWindowCenter", "v2f", 8);
    add_float(exr, 0);
    add_float(exr, 0);
    begin_attribute(exr, "screenWindowWidth", "float", 4);
    add_float(exr, 1);
    buffer_add(exr, "", 1);

    size_t first_line = exr->size + (size_t)height * LINE_OFFSET;
    for (int y = 0; y < height; y++) {
        add_word(exr, (uint32_t)(first_line + y * line_size(width)));
        add_word(exr, 0);
    }
}

bool exr_save(const Image *image, const char *path, Error *err) {
    if ((uint64_t)image->width * image->height > MOST_PIXELS)
        return error_set(err, "%s: an EXR may have at most %d pixels", path, MOST_PIXELS);
    Buffer exr = {0};
    add_header(&exr, image->width, image->height);
    for (int y = 0; y < image->height; y++) {
        add_word(&exr, (uint32_t)y);
        add_word(&exr, (uint32_t)image->width * PIXEL_SIZE);
        for (int c = 3; c >= 0; c--)
            for (int x = 0; x < image->width; x++) {
                float rgba[4];
                image_pixel(image, x, y, rgba);
                add_float(&exr, rgba[c]);
            }
    }
    bool saved = exr.failed ? error_set(err, "out of memory for '%s'", path)
                            : output_save(path, exr.data, exr.size, err);
    buffer_free(&exr);
    return saved;
}

// Where the first line starts, or 0 if exr_save did not write this.
static size_t find_lines(const Buffer *exr, int *width, int *height) {
    if (exr->size < WINDOW_END_AT + 8) return 0;
    uint32_t right = word_at(exr->data + WINDOW_END_AT);
    uint32_t bottom = word_at(exr->data + WINDOW_END_AT + 4);
    if (right >= MOST_PIXELS || bottom >= MOST_PIXELS) return 0;
    *width = (int)right + 1;
    *height = (int)bottom + 1;
    uint64_t lines_size = (uint64_t)*height * line_size(*width);
    if (lines_size > exr->size) return 0;
    Buffer header = {0};
    add_header(&header, *width, *height);
    size_t start = header.size;
    bool is_ours = !header.failed && start + lines_size == exr->size &&
                   memcmp(header.data, exr->data, start) == 0;
    buffer_free(&header);
    return is_ours ? start : 0;
}

static bool decode(Image *image, const Buffer *exr, const char *path, Error *err) {
    int width = 0, height = 0;
    size_t start = find_lines(exr, &width, &height);
    if (!start) return error_set(err, "'%s' is damaged, or was saved by another program", path);
    if (!image_create(image, width, height, PIXEL_F32, err)) return false;
    for (int y = 0; y < height; y++) {
        const char *from = exr->data + start + y * line_size(width) + LINE_HEAD;
        float *row = (float *)image->pixels + 4 * (size_t)y * width;
        for (int c = 3; c >= 0; c--)
            for (size_t x = 0; x < (size_t)width; x++, from += 4) {
                uint32_t word = word_at(from);
                memcpy(&row[4 * x + c], &word, sizeof word);
            }
    }
    return true;
}

bool exr_load_saved(Image *image, const char *path, Error *err) {
    Buffer exr = {0};
    bool loaded = file_read(path, 2 * (size_t)MOST_PIXELS * PIXEL_SIZE, &exr, err) &&
                  decode(image, &exr, path, err);
    buffer_free(&exr);
    return loaded;
}
