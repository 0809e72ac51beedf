// A child process for code that may crash, hang or eat memory on a bad file, and a line to it.
#pragma once

#include "base/buffer.h"

#include <sys/types.h>

typedef struct {
    pid_t pid; // 0 in the child itself
    int socket;
} Child;

// Runs `work` in a copy of this process, which may take `memory` bytes more than it starts with.
bool child_start(Child *child, void (*work)(Child *self, void *data), void *data, double memory,
                 Error *err);
// Called in the child: it is ended once it has used this much processor time in all.
void child_allow_time(double seconds);

// For both ends. They fail if the other end has gone, or on Ctrl-C.
bool child_send(const Child *child, const void *bytes, size_t size);
bool child_receive(const Child *child, void *bytes, size_t size);
bool child_send_block(const Child *child, const void *bytes, size_t size); // with its size
bool child_receive_block(const Child *child, Buffer *block);

// Ends the child, and returns whether it had run out of time.
bool child_end(Child *child);
