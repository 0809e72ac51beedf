#include "media/video/video.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "media/video/ffmpeg.h"
#include "os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { POLL_MS = 100 };

struct Video {
    VideoDesc desc;
    VideoFormat format;
    Output output;
    Ffmpeg ffmpeg;
    int pipe; // to ffmpeg
    // A GIF's palette needs every frame first. They wait on disk, since memory might not hold them.
    FILE *frames, *palette;
};

// The conversion and the tags must agree, or players guess a matrix by the film's size. The
// transfer curve is sRGB's, which is how a display shows a window.
#define TO_YUV "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp+area"
#define YUV_TAGS "-colorspace bt709 -color_range tv -color_primaries bt709 -color_trc iec61966-2-1"

VideoFormat video_format(const char *path) {
    if (path_has_extension(path, ".mp4")) return VIDEO_MP4;
    if (path_has_extension(path, ".webm")) return VIDEO_WEBM;
    return path_has_extension(path, ".gif") ? VIDEO_GIF : VIDEO_NONE;
}

static void describe_encoding(const Video *video, Buffer *options) {
    const VideoDesc *desc = &video->desc;
    buffer_format(options, "-f rawvideo -pix_fmt %s -video_size %dx%d -framerate %.10g -i pipe:0 ",
                  desc->alpha ? "rgba" : "rgb0", desc->width, desc->height, desc->fps);
    if (video->format == VIDEO_MP4) {
        buffer_add_text(options, "-vf vflip,");
        int right = desc->width % 2, bottom = desc->height % 2;
        if (right || bottom) // H.264 in 4:2:0 has even sides only, so the last pixels repeat
            buffer_format(options, "format=gbrp,pad=iw+%d:ih+%d,fillborders=0:%d:0:%d:smear,",
                          right, bottom, right, bottom);
        buffer_add_text(options, TO_YUV ",format=yuv420p " YUV_TAGS " -c:v libx264 -crf 17"
                                        " -preset fast -movflags +faststart -f mp4");
    } else if (video->format == VIDEO_WEBM) {
        buffer_format(options,
                      "-vf vflip," TO_YUV ",format=%s " YUV_TAGS " -c:v libvpx-vp9 -crf 22 -b:v 0"
                      " -cpu-used 4 -row-mt 1 -f webm",
                      desc->alpha ? "yuva420p" : "yuv420p");
    } else {
        buffer_format(options,
                      "-filter_complex vflip,format=%s,split[frames][all];"
                      "[all]palettegen=reserve_transparent=1[palette]"
                      " -map [frames] -c:v ffvhuff -f nut pipe:3"
                      " -map [palette] -c:v png -f image2pipe pipe:4",
                      desc->alpha ? "bgra" : "rgb24");
    }
}

// "file:" keeps a colon or a leading dash from meaning anything.
static bool start_writing(Video *video, const char *options, const int files[3], Error *err) {
    const Output *output = &video->output;
    char name[sizeof(Path) + 8];
    snprintf(name, sizeof name, "file:%s",
             output->temporary.text[0] ? output->temporary.text : output->path.text);
    return ffmpeg_start(&video->ffmpeg, options, name, files, err);
}

static bool start_encoder(Video *video, Error *err) {
    bool gif = video->format == VIDEO_GIF;
    if (gif && (!(video->frames = tmpfile()) || !(video->palette = tmpfile())))
        return error_set(err, "cannot make a temporary file: %s", strerror(errno));
    int ends[2];
    if (pipe(ends) != 0) return error_set(err, "cannot make a pipe: %s", strerror(errno));
    video->pipe = ends[1];
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    fcntl(video->pipe, F_SETFL, O_NONBLOCK);
    Buffer options = {0};
    describe_encoding(video, &options);
    int files[3] = {ends[0], gif ? fileno(video->frames) : -1, gif ? fileno(video->palette) : -1};
    bool started = gif ? ffmpeg_start(&video->ffmpeg, buffer_text(&options), NULL, files, err)
                       : start_writing(video, buffer_text(&options), files, err);
    buffer_free(&options);
    close(ends[0]);
    return started;
}

static bool blame(const Video *video, Error *err) {
    return error_prefix(err, "cannot write '%s': ", video->output.path.text);
}

Video *video_open(const VideoDesc *desc, Error *err) {
    Video *video = memory_zeroed(1, sizeof *video);
    *video = (Video){.desc = *desc, .format = video_format(desc->path), .pipe = -1};
    if (!output_open(&video->output, desc->path, err)) {
        free(video);
        return NULL;
    }
    if (start_encoder(video, err)) return video;
    blame(video, err);
    video_abandon(video);
    return NULL;
}

static bool end_input(Video *video, Error *err) {
    close(video->pipe);
    video->pipe = -1;
    return ffmpeg_wait(&video->ffmpeg, err);
}

bool video_add(Video *video, const Image *frame, Error *err) {
    if (frame->width != video->desc.width || frame->height != video->desc.height) {
        error_set(err, "a film cannot change its size to %dx%d", frame->width, frame->height);
        return blame(video, err);
    }
    size_t size = image_row_size(frame) * (size_t)frame->height;
    for (size_t done = 0; done < size;) {
        if (poll(&(struct pollfd){.fd = video->pipe, .events = POLLOUT}, 1, POLL_MS) <= 0) {
            ffmpeg_note_progress(&video->ffmpeg);
            continue;
        }
        ssize_t written = write(video->pipe, (const char *)frame->pixels + done, size - done);
        if (written < 0 && errno != EINTR && errno != EAGAIN) {
            if (end_input(video, err)) error_set(err, "ffmpeg stopped before the last frame");
            return blame(video, err);
        }
        if (written > 0) done += (size_t)written;
    }
    return true;
}

static bool apply_palette(Video *video, Error *err) {
    int files[3] = {-1, fileno(video->frames), fileno(video->palette)};
    for (int i = 1; i < 3; i++) lseek(files[i], 0, SEEK_SET);
    // An ordered dither stands still from frame to frame, where error diffusion would crawl.
    static const char options[] = "-f nut -i pipe:3 -f png_pipe -i pipe:4"
                                  " -filter_complex paletteuse=dither=bayer:bayer_scale=4 -f gif";
    return start_writing(video, options, files, err) && ffmpeg_wait(&video->ffmpeg, err);
}

static bool wrote_something(const Video *video, Error *err) {
    struct stat info;
    bool empty = fstat(video->output.fd, &info) == 0 && S_ISREG(info.st_mode) && !info.st_size;
    return !empty || error_set(err, "ffmpeg wrote nothing");
}

static void destroy(Video *video) {
    if (video->pipe >= 0) close(video->pipe);
    if (video->frames) fclose(video->frames);
    if (video->palette) fclose(video->palette);
    free(video);
}

bool video_finish(Video *video, Error *err) {
    if (!end_input(video, err) || (video->format == VIDEO_GIF && !apply_palette(video, err)) ||
        !wrote_something(video, err)) {
        blame(video, err);
        video_abandon(video);
        return false;
    }
    bool committed = output_commit(&video->output, err);
    destroy(video);
    return committed;
}

void video_abandon(Video *video) {
    if (!video) return;
    ffmpeg_kill(&video->ffmpeg);
    output_abandon(&video->output);
    destroy(video);
}
