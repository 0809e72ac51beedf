// Writing a file beside its destination and renaming it on success, so that an older file stays
// whole whatever goes wrong.
#pragma once

#include "base/error.h"
#include "base/path.h"

#include <stddef.h>

typedef struct {
    Path path, temporary;
    int fd;
} Output;

// Whether opening would succeed, for failing before long work. Changes nothing.
bool output_check(const char *path, Error *err);

// A link is followed, and a file keeps its permissions. A device or a pipe is written directly, and
// has no `temporary`.
bool output_open(Output *output, const char *path, Error *err);
bool output_write(Output *output, const void *bytes, size_t size, Error *err);
// One of these two ends every opened Output.
bool output_commit(Output *output, Error *err);
void output_abandon(Output *output);

bool output_save(const char *path, const void *bytes, size_t size, Error *err);
// As output_save, but fails if the path is taken.
bool output_save_new(const char *path, const void *bytes, size_t size, Error *err);
// Makes a folder and any missing parents.
bool output_make_folder(const char *path, Error *err);
