// Finding the files that a model names, in the ways that exporters spell them.
#pragma once

#include "os/disk_view.h"

typedef struct {
    Path folder;
    const char *name; // as a model spells it
} ModelPlace;

// Tries one path, through the sandbox.
typedef Place ModelFileTrial(void *data, const char *path, Error *err);

// Tries the places in turn as they are spelt, then as URIs, then in any letter case. If none is
// found, `err` is set only for PLACE_REFUSED.
Place model_files_find(const ModelPlace *places, size_t count, ModelFileTrial *trial, void *data,
                       Path *found, Error *err);
