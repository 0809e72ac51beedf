// Reading whole files, and noticing that they changed.
#pragma once

#include "base/buffer.h"

#include <stdint.h>

// All zero for a missing file. Stamps compare with file_stamp_equal.
typedef struct {
    int64_t modified_ns, changed_ns, size, inode;
} FileStamp;

FileStamp file_stamp(const char *path);
bool file_stamp_equal(FileStamp a, FileStamp b);
bool file_exists(const char *path);

// Both replace what `contents` held, and refuse anything but a regular file of at most `max_size`
// bytes. The text version drops a byte order mark.
bool file_read(const char *path, size_t max_size, Buffer *contents, Error *err);
bool file_read_text(const char *path, size_t max_size, Buffer *contents, Error *err);
