#include "os/transcript.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_KEPT = 64 << 10 };

static Transcript *kept;

void transcript_keep(Transcript *transcript) { kept = transcript; }

void transcript_free(Transcript *transcript) {
    buffer_free(&transcript->printed);
    buffer_free(&transcript->warned);
}

static void add(Buffer *text, const char *bytes, size_t size) {
    if (text->size > MOST_KEPT) return;
    size_t room = MOST_KEPT - text->size;
    buffer_add(text, bytes, size < room ? size : room);
    if (size > room) buffer_add_text(text, "\n(cut at 64 KiB)\n");
}

bool transcript_print(const char *bytes, size_t size) {
    if (kept) add(&kept->printed, bytes, size);
    return fwrite(bytes, 1, size, stdout) == size && fflush(stdout) == 0;
}

void transcript_warn(const char *format, ...) {
    va_list args, again;
    va_start(args, format);
    va_copy(again, args);
    vfprintf(stderr, format, args);
    if (kept) {
        Error line;
        vsnprintf(line.message, sizeof line.message, format, again);
        add(&kept->warned, line.message, strlen(line.message));
    }
    va_end(again);
    va_end(args);
}
