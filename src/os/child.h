// A second run of this program, for code that may crash, hang or eat memory on a bad file, and a
// line to it. It starts with our limits and nothing else of ours, so it must be sent what it needs.
#pragma once

#include "base/buffer.h"
#include "os/process.h"

typedef struct {
    Process process; // in the parent
    FILE *to_parent; // in the child
} Child;

typedef struct {
    const char *name;
    void (*work)(Child *self);
} ChildJob;

// A program that starts children calls this first in main, with a list that ends with NULL. In a
// child it does the job, and does not return.
void child_serve(int argc, char **argv, const ChildJob *const *jobs);

// The child may take `memory` bytes more than it starts with.
bool child_start(Child *child, const ChildJob *job, double memory, Error *err);
// Called in the child: it is ended once it has used this much processor time in all.
void child_allow_time(double seconds);

// For both ends. They fail if the other end has gone, or on Ctrl-C.
bool child_send(const Child *child, const void *bytes, size_t size);
bool child_receive(const Child *child, void *bytes, size_t size);
bool child_send_block(const Child *child, const void *bytes, size_t size); // with its size
bool child_receive_block(const Child *child, Buffer *block);

// Ends the child, and returns whether it had run out of time.
bool child_end(Child *child);
