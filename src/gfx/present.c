#include "gfx/present.h"

#include "gfx/gl.h"

#include <math.h>

Rect present_rect(int picture_width, int picture_height, int frame_width, int frame_height) {
    double scale = fmin((double)frame_width / picture_width, (double)frame_height / picture_height);
    int width = (int)fmax(1, round(picture_width * scale));
    int height = (int)fmax(1, round(picture_height * scale));
    return (Rect){(frame_width - width) / 2, (frame_height - height) / 2, width, height};
}

// The picture is bound for reading, and the frame for drawing.
static void blit(Texture *picture, int width, int height) {
    const TextureDesc *desc = picture ? texture_desc(picture) : NULL;
    bool exact = desc && desc->width == width && desc->height == height;
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_FRAMEBUFFER_SRGB);
    if (!exact) glClearBufferfv(GL_COLOR, 0, (const float[]){0, 0, 0, 1});
    if (!desc) return;
    Rect to = present_rect(desc->width, desc->height, width, height);
    glBlitFramebuffer(0, 0, desc->width, desc->height, to.x, to.y, to.x + to.width,
                      to.y + to.height, GL_COLOR_BUFFER_BIT, exact ? GL_NEAREST : GL_LINEAR);
}

void present_fit(Texture *to, Texture *picture) {
    static GLuint frame;
    gl_bind_for_reading(to, 0, 0);
    GLint name;
    glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &name);
    if (picture) gl_bind_for_reading(picture, 0, 0);
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, frame);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, (GLuint)name, 0);
    blit(picture, texture_desc(to)->width, texture_desc(to)->height);
    glDeleteFramebuffers(1, &frame);
}

void present_window(Texture *picture, int width, int height) {
    gl_take_over();
    if (picture) gl_bind_for_reading(picture, 0, 0);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    blit(picture, width, height);
}
