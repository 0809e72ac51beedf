// One run of the ffmpeg program.
#pragma once

#include "base/error.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    pid_t pid; // 0 unless it is running
    FILE *log;
    double cpu_s; // at the last look
} Ffmpeg;

// `options` are split at spaces and come before `output`, which is one argument, or NULL. The
// program sees the three `files` as pipe:0, pipe:3 and pipe:4; -1 leaves one out.
bool ffmpeg_start(Ffmpeg *ffmpeg, const char *options, const char *output, const int files[3],
                  Error *err);
// Call while waiting on it. After Ctrl-C, this keeps us alive for as long as it is at work.
void ffmpeg_note_progress(Ffmpeg *ffmpeg);
// Waits for it to end. The error holds what it had to say.
bool ffmpeg_wait(Ffmpeg *ffmpeg, Error *err);
void ffmpeg_kill(Ffmpeg *ffmpeg);
