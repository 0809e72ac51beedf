// `--osc`: sets parameters from the network, as the panel's sliders do.
#pragma once

#include "editor/transport.h"

typedef struct Remote Remote;

Remote *remote_open(const char *address, int port, Error *err); // as udp_open
int remote_port(const Remote *remote);
// Takes what has arrived, and returns whether there was anything. Both take NULL.
bool remote_poll(Remote *remote, Transport *transport);
void remote_close(Remote *remote);
