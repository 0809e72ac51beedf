#include "os/child.h"

#include "base/limits.h"
#include "os/console.h"
#include "os/interrupt.h"

#include <stdlib.h>
#include <string.h>

static const char CHILD_OPTION[] = "--child-job";

// The first thing that a child is sent.
typedef struct {
    double memory, limits[LIMIT_COUNT];
} Bounds;

static bool serving; // a program that does not would run its own main again, and again

static bool do_job(const ChildJob *job) {
    Child self = {.to_parent = console_reserve_output()};
    Bounds bounds;
    if (!self.to_parent || !child_receive(&self, &bounds, sizeof bounds)) return false;
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) limit_set(limit, bounds.limits[limit]);
    process_confine(bounds.memory);
    job->work(&self);
    return fflush(self.to_parent) == 0;
}

void child_serve(int argc, char **argv, const ChildJob *const *jobs) {
    serving = true;
    if (argc != 3 || strcmp(argv[1], CHILD_OPTION) != 0) return;
    while (*jobs && strcmp((*jobs)->name, argv[2]) != 0) jobs++;
    _Exit(*jobs && do_job(*jobs) ? EXIT_SUCCESS : EXIT_FAILURE);
}

bool child_start(Child *child, const ChildJob *job, double memory, Error *err) {
    *child = (Child){0};
    if (!serving) return error_set(err, "cannot start a process: main did not call child_serve");
    const char *arguments[] = {"rainbox", CHILD_OPTION, job->name, NULL};
    int code = process_start(&child->process,
                             &(ProcessDesc){.arguments = arguments, .is_this_program = true});
    if (code) return error_set(err, "cannot start a process: %s", strerror(code));
    Bounds bounds = {.memory = memory};
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) bounds.limits[limit] = limit_get(limit);
    child_send(child, &bounds, sizeof bounds); // if this fails, so does the next call
    return true;
}

void child_allow_time(double seconds) { process_limit_time(seconds); }

bool child_send(const Child *child, const void *bytes, size_t size) {
    if (child->to_parent) return !size || fwrite(bytes, 1, size, child->to_parent) == size;
    for (size_t done = 0; done < size;) {
        ptrdiff_t sent = process_write(&child->process, (const char *)bytes + done, size - done);
        if (sent < 0 || interrupt_requested()) return false;
        done += (size_t)sent;
    }
    return true;
}

bool child_receive(const Child *child, void *bytes, size_t size) {
    if (child->to_parent)
        return fflush(child->to_parent) == 0 && (!size || fread(bytes, 1, size, stdin) == size);
    for (size_t done = 0; done < size;) {
        ptrdiff_t got = process_read(&child->process, (char *)bytes + done, size - done);
        if (got < 0 || interrupt_requested()) return false;
        done += (size_t)got;
    }
    return true;
}

bool child_send_block(const Child *child, const void *bytes, size_t size) {
    return child_send(child, &size, sizeof size) && child_send(child, bytes, size);
}

bool child_receive_block(const Child *child, Buffer *block) {
    size_t size;
    buffer_truncate(block, 0);
    if (!child_receive(child, &size, sizeof size)) return false;
    void *room = buffer_extend(block, size);
    return room && child_receive(child, room, size);
}

bool child_end(Child *child) { return process_kill(&child->process).out_of_time; }
