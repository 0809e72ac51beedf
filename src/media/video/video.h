// Films, encoded by the ffmpeg program.
#pragma once

#include "base/path.h"
#include "media/image/image.h"
#include "os/output.h"

typedef enum { VIDEO_NONE, VIDEO_MP4, VIDEO_WEBM, VIDEO_GIF, VIDEO_MOV } VideoFormat;

// A GIF counts time in hundredths of a second, and browsers slow down frames shorter than two.
enum { GIF_MAX_FPS = 100, GIF_MAX_BROWSER_FPS = 50 };

typedef struct {
    const char *path;
    int width, height;
    double fps;
    bool alpha; // kept where the format has it
    // May be NULL. A temporary that is read as the video ends: 16-bit stereo at 48 kHz with no
    // header. If it is empty then, the video has no sound.
    const Output *sound;
    int crf; // of MP4 and WebM: lower is better and larger; 0 is the default
} VideoDesc;

typedef struct Video Video;

VideoFormat video_format(const char *path); // by its extension

Video *video_open(const VideoDesc *desc, Error *err);
// Takes 8-bit frames, bottom row first, on any one thread at a time.
bool video_add(Video *video, const Image *frame, Error *err);
// One of these three ends every Video. An older file is replaced only if finishing succeeds.
bool video_finish(Video *video, Error *err);
bool video_finish_partial(Video *video, Path *beside, Error *err); // as output_commit_partial
void video_abandon(Video *video);                                  // takes NULL
