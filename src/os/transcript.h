// What scenes print, and the warnings about them. A test's is also kept, for its report.
#pragma once

#include "base/buffer.h"

// Each keeps its first 64 KiB, and then says that it was cut.
typedef struct {
    Buffer printed, warned;
} Transcript;

void transcript_keep(Transcript *transcript); // from now on; NULL stops
void transcript_free(Transcript *transcript);

bool transcript_print(const char *bytes, size_t size);        // to standard output; sets errno
void transcript_warn(const char *format, ...) PRINTF_LIKE(1); // to standard error
