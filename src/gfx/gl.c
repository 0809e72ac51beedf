#include "gfx/gl.h"

#include "base/memory.h"

#include <stdio.h>

typedef struct {
    PFNGLDELETETEXTURESPROC delete_names;
    GLuint name;
} Deletion;

static struct {
    void (*let_go)(void *holder); // NULL while nobody holds OpenGL
    void *holder;
    char complaint[512]; // the debug output's first, since the last look
    Error kept;
    Deletion *waiting;
    size_t waiting_count, waiting_capacity;
} gl;

void gl_take_over(void) {
    void (*let_go)(void *) = gl.let_go;
    gl.let_go = NULL;
    if (let_go) let_go(gl.holder);
    gl_delete_waiting();
}

void gl_delete(PFNGLDELETETEXTURESPROC delete_names, GLuint name) {
    if (!name) return;
    gl.waiting = memory_grow(gl.waiting, gl.waiting_count, &gl.waiting_capacity, sizeof(Deletion));
    gl.waiting[gl.waiting_count++] = (Deletion){delete_names, name};
    if (!gl.let_go) gl_delete_waiting();
}

void gl_delete_waiting(void) {
    for (size_t i = 0; i < gl.waiting_count; i++)
        gl.waiting[i].delete_names(1, &gl.waiting[i].name);
    gl.waiting_count = 0;
}

void gl_hold(void (*let_go)(void *holder), void *holder) {
    gl.let_go = let_go;
    gl.holder = holder;
}

static void GLAD_API_PTR on_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                          GLsizei length, const GLchar *message, const void *user) {
    (void)id, (void)severity, (void)length, (void)user;
    // The compiler's errors are the user's, and reach them through its log.
    if (source != GL_DEBUG_SOURCE_API || type != GL_DEBUG_TYPE_ERROR) return;
    fprintf(stderr, "rainbox: OpenGL error: %s\n", message);
    if (!gl.complaint[0]) snprintf(gl.complaint, sizeof gl.complaint, ": %s", message);
}

void gl_listen(void) {
    if (!GLAD_GL_KHR_debug) return;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(on_debug_message, NULL);
}

bool gl_check(Error *err) {
    GLenum code = glGetError();
    if (code == GL_NO_ERROR && !gl.complaint[0]) return true;
    if (code == GL_OUT_OF_MEMORY)
        error_set(err, "the graphics driver ran out of memory");
    else
        error_set(err, "OpenGL error 0x%04X%s", code, gl.complaint);
    gl.complaint[0] = '\0';
    return false;
}

void gl_keep_error(const Blame *blame) {
    Error err;
    if (gl_check(&err) || gl.kept.message[0]) return;
    blame_prefix(blame, &err);
    gl.kept = err;
}

bool gl_check_kept(Error *err) {
    bool fine = gl_check(err);
    if (!gl.kept.message[0]) return fine;
    *err = gl.kept;
    gl.kept.message[0] = '\0';
    return false;
}
