// A port on which datagrams arrive. Nothing is ever sent.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    intptr_t handle; // the system's own
    int port;
} Udp;

// `address` is one of this machine's, in numbers. Port 0 takes any that is free.
bool udp_open(Udp *udp, const char *address, int port, Error *err);
ptrdiff_t udp_receive(const Udp *udp, void *bytes, size_t size); // -1 if none is waiting
void udp_close(const Udp *udp);
