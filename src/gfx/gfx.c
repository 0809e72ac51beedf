#include "gfx/gfx.h"

#include "base/limits.h"
#include "gfx/batch.h"
#include "gfx/gl.h"
#include "gfx/profile_gl.h"
#include "gfx/program.h"
#include "gfx/sampler.h"
#include "gfx/storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static GfxInfo info;
static size_t memory_bytes;
static GLsync previous_frame;
static int queued_draws; // since that fence
static char driver_complaint[512];

bool gfx_debug_wanted(void) { return getenv("RAINBOX_GL_DEBUG") != NULL; }

static void GLAD_API_PTR on_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                          GLsizei length, const GLchar *message, const void *user) {
    (void)id, (void)severity, (void)length, (void)user;
    // The compiler's errors are the user's, and reach them through its log.
    if (source != GL_DEBUG_SOURCE_API || type != GL_DEBUG_TYPE_ERROR) return;
    fprintf(stderr, "rainbox: OpenGL error: %s\n", message);
    if (!driver_complaint[0]) snprintf(driver_complaint, sizeof driver_complaint, "%s", message);
}

static int integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

static void read_info(void) {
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

bool gfx_open(GlFinder *find_function, Error *err) {
    if (!gladLoadGL(find_function) || !GLAD_GL_VERSION_3_3)
        return error_set(err, "the graphics driver does not offer OpenGL 3.3");
    read_info();
    if (gfx_debug_wanted() && GLAD_GL_KHR_debug) {
        glEnable(GL_DEBUG_OUTPUT);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(on_debug_message, NULL);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDepthFunc(GL_LEQUAL); // lets a sky sit on the far plane, and a second coat on the first
    return true;
}

void gfx_close(void) {
    gfx_finish();
    profile_close();
    batch_close();
    sampler_close();
    program_close();
    storage_close();
}

const GfxInfo *gfx_info(void) { return &info; }

bool gfx_check(Error *err) {
    batch_flush();
    GLenum code = glGetError();
    if (code == GL_NO_ERROR && !driver_complaint[0]) return true;
    if (code == GL_OUT_OF_MEMORY)
        error_set(err, "the graphics driver ran out of memory");
    else
        error_set(err, "OpenGL error 0x%04X %s", code, driver_complaint);
    driver_complaint[0] = '\0';
    return false;
}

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
    batch_flush();
    fence_and_wait_for_previous();
}

void gfx_pace(int draws) {
    const int most = 1 << 17;
    queued_draws += draws;
    if (queued_draws >= most) fence_and_wait_for_previous();
}

void gfx_finish(void) {
    batch_flush();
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
