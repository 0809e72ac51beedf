// What was decoded from files, kept across reloads and scenes so that it need not be decoded again.
// The least recently used gives way once all of it takes a share of the GPU memory limit.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;     // of the paths and options
    uint64_t version; // of the files' stamps
    void *value;
    void (*release)(void *value);
    size_t bytes;
} Loaded;

// The value lasts until the next call of either function. NULL if there is none of that version.
void *loaded_find(uint64_t key, uint64_t version);
// Takes the value, in place of any other of its key.
void loaded_keep(Loaded loaded);

// Adds a file's stamp to a version. Take it before reading the file.
uint64_t loaded_stamp(uint64_t version, const char *path);
