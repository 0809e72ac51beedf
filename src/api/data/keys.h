// Keyframes of a parameter. They travel as its text does: KEYS_MARK, and then a line for each key,
// "SECONDS VALUE [EASE]", in order of time. The eases are those of fx.track.
#pragma once

#include "base/buffer.h"

#define KEYS_MARK \
    "\x1f"        \
    "keys\n"

enum { MAX_KEYS = 1024 };

typedef enum {
    EASE_LINEAR,
    EASE_STEP,
    EASE_SMOOTH,
    EASE_IN,
    EASE_OUT,
    EASE_SPLINE,
    EASE_BEZIER
} Ease;

typedef struct {
    double time; // s
    char *text;
    double numbers[4]; // for whoever knows the type to fill in
    Ease ease;         // the way into this key
    double handles[4]; // of EASE_BEZIER: x1, y1, x2, y2
} Keyframe;

typedef struct {
    Keyframe *items;
    size_t count, capacity;
} Keys;

// The lines after the mark, or NULL if the text is a plain value or NULL.
const char *keys_lines(const char *text);

bool keys_parse(const char *lines, Keys *keys, Error *err); // at least one; a failure leaves none
// For text that grows line by line: checks the last of the lines, each of which ends in a newline.
bool keys_check_last(const char *lines, Error *err);
void keys_free(Keys *keys);

// These take at least one key.
const Keyframe *keys_before(const Keys *keys, double seconds); // the last not later, or the first
void keys_blend(const Keys *keys, double seconds, double numbers[4]);
