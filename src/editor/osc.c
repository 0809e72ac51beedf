#include "editor/osc.h"

#include "base/endian.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BUNDLE_HEADER = 16, DEEPEST_BUNDLE = 8 };

typedef struct {
    const char *at, *end;
} OscCursor;

static size_t left_in(const OscCursor *bytes) { return (size_t)(bytes->end - bytes->at); }

static const char *take_string(OscCursor *bytes) {
    const char *start = bytes->at, *zero = memchr(start, 0, left_in(bytes));
    size_t padded = zero ? ((size_t)(zero - start) + 4) / 4 * 4 : SIZE_MAX;
    if (padded > left_in(bytes)) return NULL;
    bytes->at += padded;
    return start;
}

static bool take_bits(OscCursor *bytes, size_t size, uint64_t *bits) {
    if (size > left_in(bytes)) return false;
    *bits = endian_read_big(bytes->at, size);
    bytes->at += size;
    return true;
}

// The sender's 0.1 is a float, which as a double would read 0.100000001.
static double shortest_decimal(float value) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, NULL) == value) break;
    }
    return strtod(text, NULL);
}

static bool take_number(OscCursor *bytes, char type, double *number) {
    uint64_t bits = 0;
    float single;
    if (!take_bits(bytes, strchr("if", type) ? 4 : strchr("hd", type) ? 8 : 0, &bits)) return false;
    switch (type) {
    case 'i': *number = (int32_t)bits; break;
    case 'h': *number = (double)(int64_t)bits; break;
    case 'd': memcpy(number, &bits, sizeof bits); break;
    case 'f':
        memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
        *number = shortest_decimal(single);
        break;
    default: *number = type != 'F';
    }
    return true;
}

static bool read_message(OscCursor bytes, OscMessage *message, Error *err) {
    message->address = take_string(&bytes);
    const char *types = left_in(&bytes) ? take_string(&bytes) : ",";
    if (!message->address || *message->address != '/' || !types || *types++ != ',')
        return error_set(err, "a packet is not OSC");
    bool whole = true;
    if (strcmp(types, "s") == 0 || strcmp(types, "S") == 0) {
        message->text = take_string(&bytes);
        whole = message->text != NULL;
    } else if (strlen(types) > OSC_MOST_NUMBERS || types[strspn(types, "ifhdTFI")]) {
        return error_set(err, "%.100s: expected one string or up to four numbers",
                         message->address);
    }
    for (; whole && !message->text && *types; types++)
        whole = take_number(&bytes, *types, &message->numbers[message->count++]);
    return whole || error_set(err, "%.100s: the message is cut short", message->address);
}

bool osc_read(const void *packet, size_t size, OscHandler *handle, void *data, Error *err) {
    OscCursor bundles[DEEPEST_BUNDLE], element = {packet, (const char *)packet + size};
    for (int depth = 0;;) {
        OscMessage message = {0};
        if (left_in(&element) >= BUNDLE_HEADER && memcmp(element.at, "#bundle", 8) == 0) {
            if (depth == DEEPEST_BUNDLE)
                return error_set(err, "bundles are nested more than %d deep", DEEPEST_BUNDLE);
            bundles[depth++] = (OscCursor){element.at + BUNDLE_HEADER, element.end};
        } else if (read_message(element, &message, err)) {
            handle(data, &message);
        } else {
            return false;
        }
        while (depth && !left_in(&bundles[depth - 1])) depth--;
        if (!depth) return true;
        OscCursor *bundle = &bundles[depth - 1];
        uint64_t length;
        if (!take_bits(bundle, 4, &length) || length > left_in(bundle))
            return error_set(err, "a bundle is cut short");
        element = (OscCursor){bundle->at, bundle->at + length};
        bundle->at = element.end;
    }
}
