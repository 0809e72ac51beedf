// One run of the ffmpeg program.
#pragma once

#include "os/process.h"

typedef struct {
    Process process;
    FILE *log;          // NULL unless it is running
    double processor_s; // at the last look
} Ffmpeg;

typedef struct {
    const char *options;  // split at spaces
    const char *files[3]; // each takes the place of the next option "{}", as one argument
    FILE *input;          // pipe:0; NULL is what ffmpeg_send sends
    FILE *output;         // pipe:1
} FfmpegDesc;

// After Ctrl-C, the calls that wait on it keep us alive for as long as it is at work. Errors hold
// what it had to say.
bool ffmpeg_start(Ffmpeg *ffmpeg, const FfmpegDesc *desc, Error *err);
bool ffmpeg_send(Ffmpeg *ffmpeg, const void *bytes, size_t size, Error *err); // a failure ends it
bool ffmpeg_finish(Ffmpeg *ffmpeg, Error *err); // ends its input, and waits
void ffmpeg_kill(Ffmpeg *ffmpeg);               // if it is running
