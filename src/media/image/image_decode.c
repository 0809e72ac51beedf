// From a file's bytes to an Image, through stb_image or libwebp.
#include "media/image/image.h"

#include "base/memory.h"
#include "media/image/exif.h"
#include "media/image/webp.h"
#include "os/file.h"

#include <limits.h>
#include <stb_image.h>
#include <string.h>

static const char OFFERED[] = "PNG, JPEG, WebP, HDR, TGA and BMP";

// What people bring that we do not read, by the bytes that it starts with.
static const struct {
    size_t offset;
    const char *magic, *kind;
} FOREIGN[] = {
    {0, "v/1\x01", "an OpenEXR (EXR) picture"},
    {0, "GIF8", "a GIF picture"},
    {0, "II*", "a TIFF picture"},
    {0, "MM", "a TIFF picture"},
    {0, "8BPS", "a Photoshop (PSD) picture"},
    {0, "DDS ", "a DDS texture"},
    {1, "KTX 20", "a KTX2 texture"},
    {1, "KTX ", "a KTX texture"},
    {4, "ftypavi", "an AVIF picture"},
    {4, "ftyphei", "a HEIC picture"},
    {4, "ftypmif", "a HEIF picture"},
    {4, "ftyp", "a video"},
    {4, "JXL ", "a JPEG XL picture"},
    {0, "\xFF\x0A", "a JPEG XL picture"},
    {0, "<svg", "an SVG drawing"},
    {0, "<?xml", "an SVG drawing or other XML"},
    {0, "version https://git-lfs", "a Git LFS pointer"},
};

// stb_image makes up zeros past the end of a file and mostly calls that success, so it reads
// through us, and we notice.
typedef struct {
    const char *bytes;
    size_t size, position;
    const char *read_ahead; // stb's own buffer, for which a short read is normal
    bool cut_short;
} Stream;

static int stream_read(void *data, char *to, int wanted) {
    Stream *stream = data;
    if (!stream->read_ahead) stream->read_ahead = to;
    size_t left = stream->size - stream->position;
    size_t size = left < (size_t)wanted ? left : (size_t)wanted;
    memcpy(to, stream->bytes + stream->position, size);
    stream->position += size;
    if (size == (size_t)wanted || (size && to == stream->read_ahead)) return (int)size;
    stream->cut_short = true;
    if (!stbi_is_hdr_from_memory((const stbi_uc *)stream->bytes, (int)stream->size)) return 0;
    memset(to, '\n', (size_t)wanted); // on zeros, its Radiance decoder would never end
    return wanted;
}

static void stream_skip(void *data, int count) {
    Stream *stream = data;
    size_t left = stream->size - stream->position;
    stream->position += (size_t)count < left ? (size_t)count : left;
}

static int stream_at_end(void *data) {
    const Stream *stream = data;
    return stream->position == stream->size;
}

static bool has_magic(const char *bytes, size_t size, size_t offset, const char *magic) {
    return size >= offset + strlen(magic) && memcmp(bytes + offset, magic, strlen(magic)) == 0;
}

static bool explain_unknown(const char *bytes, size_t size, Error *err) {
    if (!size) return error_set(err, "the file is empty");
    for (size_t i = 0; i < COUNT_OF(FOREIGN); i++)
        if (has_magic(bytes, size, FOREIGN[i].offset, FOREIGN[i].magic))
            return error_set(err, "it is %s; rainbox reads %s", FOREIGN[i].kind, OFFERED);
    return error_set(err, "it is damaged or not a picture; rainbox reads %s", OFFERED);
}

static bool decode(Image *image, const void *bytes, size_t size, Error *err) {
    if (size > INT_MAX) return error_set(err, "the file is too large");
    if (has_magic(bytes, size, 8, "WEBP")) return webp_decode(image, bytes, size, err);
    int width, height, channels, length = (int)size;
    if (!size || !stbi_info_from_memory(bytes, length, &width, &height, &channels))
        return explain_unknown(bytes, size, err);
    double rows = height < 0 ? -(double)height : height; // negative in a top-down BMP
    if (width < 1 || rows < 1) return error_set(err, "the picture has no pixels");
    if (!image_check_size(width, rows, err)) return false;

    static const stbi_io_callbacks io = {stream_read, stream_skip, stream_at_end};
    Stream stream = {.bytes = bytes, .size = size};
    int *w = &image->width, *h = &image->height;
    if (stbi_is_hdr_from_memory(bytes, length)) {
        image->type = PIXEL_F32;
        image->pixels = stbi_loadf_from_callbacks(&io, &stream, w, h, &channels, 4);
    } else if (stbi_is_16_bit_from_memory(bytes, length)) {
        image->type = PIXEL_U16;
        image->pixels = stbi_load_16_from_callbacks(&io, &stream, w, h, &channels, 4);
    } else {
        image->pixels = stbi_load_from_callbacks(&io, &stream, w, h, &channels, 4);
    }
    if (stream.cut_short) return error_set(err, "the file is cut short");
    if (!image->pixels) return error_set(err, "cannot decode it (%s)", stbi_failure_reason());
    return exif_turn_upright(image, exif_orientation(bytes, size), err);
}

bool image_decode(Image *image, const void *bytes, size_t size, const char *name, Error *err) {
    *image = (Image){0};
    if (decode(image, bytes, size, err)) return true;
    image_free(image);
    return error_prefix(err, "cannot load '%s': ", name);
}

bool image_load(Image *image, const char *path, Error *err) {
    *image = (Image){0};
    Buffer file = {0};
    bool loaded = file_read(path, INT_MAX, &file, err) &&
                  image_decode(image, file.data, file.size, path, err);
    buffer_free(&file);
    return loaded;
}
