// What the user chose for a run of a scene.
#pragma once

#include "os/disk_view.h"

#include <stdint.h>

typedef enum { QUALITY_HIGH, QUALITY_MEDIUM, QUALITY_LOW } Quality;
extern const char *const QUALITY_NAMES[];

typedef struct {
    int width, height;
    int64_t seed;
    Quality quality;
    Access access;
} Settings;
