#include "gfx/output/readback.h"

#include "base/memory.h"
#include "gfx/texture/storage.h"

#include <stdlib.h>

struct Readback {
    GLuint buffer;
    Image image; // has pixels while the buffer is mapped
};

static GLsizeiptr byte_count(const Image *image) {
    return (GLsizeiptr)image_row_size(image) * image->height;
}

Readback *readback_create(void) {
    Readback *readback = memory_zeroed(1, sizeof *readback);
    gl_take_over();
    glGenBuffers(1, &readback->buffer);
    return readback;
}

void readback_destroy(Readback *readback) {
    if (!readback) return;
    gl_take_over();
    glDeleteBuffers(1, &readback->buffer); // which unmaps it
    free(readback);
}

void readback_start(Readback *readback, Texture *texture) {
    const TextureDesc *desc = texture_desc(texture);
    Image image = {.width = desc->width, .height = desc->height};
    storage_bind_for_reading(texture_storage(texture), 0, 0);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    if (readback->image.pixels) glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    if (byte_count(&image) != byte_count(&readback->image))
        glBufferData(GL_PIXEL_PACK_BUFFER, byte_count(&image), NULL, GL_STREAM_READ);
    readback->image = image;
    glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glFlush();
}

bool readback_finish(Readback *readback, Image *image, Error *err) {
    gl_take_over();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
    readback->image.pixels =
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, byte_count(&readback->image), GL_MAP_READ_BIT);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    *image = readback->image;
    return image->pixels ||
           error_set(err, "out of memory for reading back %dx%d", image->width, image->height);
}
