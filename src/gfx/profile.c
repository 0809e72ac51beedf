#include "gfx/profile.h"

#include "gfx/driver.h"
#include "gfx/gl.h"
#include "os/clock.h"

#include <stdio.h>
#include <string.h>

// A software renderer works on many passes at once, and on vertices in the calling thread, so its
// timer queries mean little. It is timed by waiting after each pass instead, in an occasional
// frame.
enum { MAX_PASSES = 128, MAX_SPANS = 256, FRAMES_IN_FLIGHT = 4, WAITING_PERIOD = 60 };

typedef char Name[sizeof((PassProfile *)0)->name];

// A frame's stretches of work, each within one pass.
typedef struct {
    GLuint queries[MAX_SPANS];
    Name names[MAX_SPANS];
    double ms[MAX_SPANS];
    int count;
} Timing;

static PassProfile passes[MAX_PASSES];
static uint64_t pass_ids[MAX_PASSES];
static Profile profile = {passes, 0, 0};
static Timing timings[FRAMES_IN_FLIGHT], finished;

static struct {
    bool recording, timed, span_open;
    Timing *timing; // NULL unless this frame is measured
    uint64_t pass_id, timed_frames;
    PassProfile *pass;
    double span_began_s;
} now;

static void end_span(void) {
    if (!now.span_open) return;
    now.span_open = false;
    if (gfx_info()->software) {
        glFinish();
        now.timing->ms[now.timing->count] = 1000 * (clock_seconds() - now.span_began_s);
    } else {
        glEndQuery(GL_TIME_ELAPSED);
    }
    now.timing->count++;
}

static void begin_span(void) {
    Timing *timing = now.timing;
    if (!timing || timing->count == MAX_SPANS) return;
    memcpy(timing->names[timing->count], now.pass->name, sizeof(Name));
    now.span_open = true;
    if (gfx_info()->software) {
        glFinish();
        now.span_began_s = clock_seconds();
        return;
    }
    if (!timing->queries[0]) glGenQueries(MAX_SPANS, timing->queries);
    glBeginQuery(GL_TIME_ELAPSED, timing->queries[timing->count]);
}

static PassProfile *find_pass(uint64_t id, const char *name, Texture *target) {
    for (size_t i = 0; i < profile.count; i++)
        if (pass_ids[i] == id || strcmp(passes[i].name, name) == 0) return &passes[i];
    if (profile.count == MAX_PASSES) return &passes[MAX_PASSES - 1];
    pass_ids[profile.count] = id;
    PassProfile *pass = &passes[profile.count++];
    *pass = (PassProfile){.target = texture_retain(target)};
    if (name[0])
        snprintf(pass->name, sizeof pass->name, "%s", name);
    else
        snprintf(pass->name, sizeof pass->name, "pass %zu", profile.count);
    return pass;
}

void profile_enter(uint64_t pass, const char *name, Texture *target) {
    if (!now.recording || pass == now.pass_id) return;
    now.pass_id = pass;
    PassProfile *next = find_pass(pass, name, target);
    if (texture_desc(target)->format != FORMAT_DEPTH) {
        texture_retain(target);
        texture_release(next->target);
        next->target = target;
    }
    if (next == now.pass) return;
    end_span();
    now.pass = next;
    begin_span();
}

void profile_count_draw(void) {
    if (!now.pass) return;
    now.pass->draw_calls++;
    profile.draw_calls++;
}

static void forget_passes(void) {
    for (size_t i = 0; i < profile.count; i++) texture_release(passes[i].target);
    profile = (Profile){passes, 0, 0};
}

// By the time that its turn comes again, the GPU is done with a frame, so this does not wait.
static void collect(Timing *timing) {
    for (int i = 0; !gfx_info()->software && i < timing->count; i++) {
        GLuint64 ns = 0;
        glGetQueryObjectui64v(timing->queries[i], GL_QUERY_RESULT, &ns);
        timing->ms[i] = 1e-6 * (double)ns;
    }
    if (timing->count) finished = *timing;
    timing->count = 0;
}

void profile_begin(bool timed) {
    if (now.recording) profile_end();
    gl_take_over();
    forget_passes();
    now.recording = true;
    now.timed = timed;
    if (!timed) return;
    uint64_t frame = now.timed_frames++;
    const uint64_t warm = 2; // the first frames compile shaders
    if (gfx_info()->software && frame > warm && (frame - warm) % WAITING_PERIOD != 0) return;
    now.timing = &timings[frame % FRAMES_IN_FLIGHT];
    collect(now.timing);
}

const Profile *profile_end(void) {
    gl_take_over();
    end_span();
    if (now.timing && gfx_info()->software) collect(now.timing);
    for (size_t i = 0; now.recording && now.timed && i < profile.count; i++)
        for (int j = 0; j < finished.count; j++)
            if (strcmp(passes[i].name, finished.names[j]) == 0) passes[i].gpu_ms += finished.ms[j];
    now.recording = false;
    now.timing = NULL;
    now.pass = NULL;
    now.pass_id = 0;
    return &profile;
}

void profile_close(void) {
    profile_end();
    forget_passes();
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) glDeleteQueries(MAX_SPANS, timings[i].queries);
    memset(timings, 0, sizeof timings);
}
