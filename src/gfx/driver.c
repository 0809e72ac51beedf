#include "gfx/driver.h"

#include "base/limits.h"
#include "gfx/gl.h"

#include <stdio.h>
#include <string.h>

static GfxInfo info;
static size_t memory_bytes;
static GLsync previous_frame;
static int queued_draws; // since that fence

static int integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void gfx_read_info(void) {
    snprintf(info.renderer, sizeof info.renderer, "%s", (const char *)glGetString(GL_RENDERER));
    info.software = strstr(info.renderer, "llvmpipe") || strstr(info.renderer, "softpipe") ||
                    strstr(info.renderer, "Software");
    info.max_side = integer(GL_MAX_TEXTURE_SIZE);
    info.max_volume_side = integer(GL_MAX_3D_TEXTURE_SIZE);
    info.max_samples = integer(GL_MAX_SAMPLES);
    info.max_anisotropy = 1;
    if (GLAD_GL_EXT_texture_filter_anisotropic)
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &info.max_anisotropy);
}

const GfxInfo *gfx_info(void) { return &info; }

static void fence_and_wait_for_previous(void) {
    queued_draws = 0;
    GLsync frame = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (previous_frame) {
        const GLuint64 second_ns = 1000000000;
        while (glClientWaitSync(previous_frame, 0, second_ns) == GL_TIMEOUT_EXPIRED) {
        }
        glDeleteSync(previous_frame);
    }
    previous_frame = frame;
}

void gfx_end_frame(void) {
    gl_take_over();
    fence_and_wait_for_previous();
}

void gfx_pace(int draws) {
    const int most = 1 << 17;
    queued_draws += draws;
    if (queued_draws >= most) fence_and_wait_for_previous();
}

void gfx_finish(void) {
    gl_take_over();
    glFinish();
    glDeleteSync(previous_frame);
    previous_frame = NULL;
}

size_t gfx_memory(void) { return memory_bytes; }

bool gfx_memory_reserve(size_t bytes, Error *err) {
    if (!limit_check(LIMIT_GPU_MEMORY, (double)memory_bytes + (double)bytes, "GPU memory", err))
        return false;
    memory_bytes += bytes;
    return true;
}

void gfx_memory_return(size_t bytes) { memory_bytes -= bytes; }
