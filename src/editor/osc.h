// Reads packets of Open Sound Control 1.0, with the types of 1.1.
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { OSC_MOST_NUMBERS = 4 };

// Its strings point into the packet. True and false are the numbers 1 and 0.
typedef struct {
    const char *address;
    const char *text; // its one argument, if that is a string
    double numbers[OSC_MOST_NUMBERS];
    int count; // of the numbers
} OscMessage;

typedef void OscHandler(void *data, const OscMessage *message);

// Hands over each message in order, up to the first that it cannot read. A bundle's time is
// ignored.
bool osc_read(const void *packet, size_t size, OscHandler *handle, void *data, Error *err);
