#include "app/export/export.h"

#include "app/export/film.h"
#include "app/export/progress.h"
#include "app/export/shutter.h"
#include "app/export/soundtrack.h"
#include "gfx/average.h"
#include "gfx/gfx.h"
#include "gfx/matte.h"
#include "media/image/png.h"
#include "os/interrupt.h"
#include "os/output.h"

#include <SDL_cpuinfo.h>
#include <math.h>

// The share of a frame's interval that motion blur covers: a film camera's 180 degrees.
static const double SHUTTER = 0.5;
// An encoding thread holds about three copies of a frame. This bounds them all, in bytes.
static const double ENCODING_MEMORY = 1.5e9, COPIES = 3;
static const double SEEK_SLICE_S = 0.1;

typedef struct {
    Player *player;
    const Arguments *arguments;
    const Destination *destination;
    int64_t frames;
    bool alpha;
    Matte *matte;     // with `alpha`
    Average *average; // with --samples
    Soundtrack sound; // open for a video that can carry it
    Progress progress;
    Failure failure;
    bool scene_failed; // rather than our own writing
} Export;

static bool write_png(void *data, int64_t index, const Image *frame, Buffer *png, Error *err) {
    const Export *job = data;
    PngOptions options = {.alpha = job->alpha, .bottom_up = true};
    return png_encode(frame, options, png, err) &&
           output_save(destination_frame(job->destination, index).text, png->data, png->size, err);
}

static int png_threads(const Export *job) {
    Settings settings = player_settings(job->player);
    double affordable = ENCODING_MEMORY / (COPIES * 4 * settings.width * settings.height);
    double useful = fmin(SDL_GetCPUCount(), (double)job->frames);
    return (int)fmax(1, fmin(useful, affordable));
}

// The ticks before the first frame can be many, so they get a bar of their own.
static bool run_up(Export *job) {
    player_aim(job->player, scene_ticks_before(job->arguments->time_s), false);
    job->progress = progress_begin();
    int64_t reached, goal;
    while (player_seeking(job->player, &reached, &goal)) {
        if (reached)
            progress_show(&job->progress, (double)reached / (double)goal, "tick", reached, goal);
        if (!player_pursue(job->player, SEEK_SLICE_S, &job->failure)) return false;
    }
    progress_end(&job->progress);
    job->progress = progress_begin();
    return true;
}

static Texture *draw_frame(Export *job, int64_t index) {
    const Arguments *arguments = job->arguments;
    double time_s = arguments->time_s + (double)index / arguments->fps;
    bool still = !job->destination->video && !job->destination->mark_length;
    int samples = job->average ? arguments->samples : 1;
    for (int i = 0; i < samples; i++) {
        if (interrupt_requested()) return NULL;
        Frame frame = shutter_sample(i, samples, time_s, still ? 0 : SHUTTER / arguments->fps);
        frame.matte = job->matte;
        if (!soundtrack_seek(&job->sound, job->player, scene_ticks_before(frame.time),
                             &job->failure))
            return NULL;
        Texture *picture = player_draw(job->player, frame, &job->failure);
        if (!picture) return NULL;
        double share = ((double)index + (i + 1.0) / samples) / (double)job->frames;
        progress_show(&job->progress, share, "frame", index + 1, job->frames);
        if (!job->average) return picture;
        if (!average_add(job->average, picture, &job->failure.error)) return NULL;
        gfx_end_frame();
    }
    return average_take(job->average, &job->failure.error);
}

static bool spool_frames(Export *job, Spool *spool) {
    Error *err = &job->failure.error;
    job->scene_failed = !run_up(job);
    bool good = !job->scene_failed;
    for (int64_t i = 0; good && i < job->frames; i++) {
        Texture *picture = draw_frame(job, i);
        job->scene_failed = !picture;
        good = picture && gfx_check(err) && spool_add(spool, picture, err);
    }
    if (good && !soundtrack_complete(&job->sound, job->player, &job->failure)) {
        job->scene_failed = true;
        good = false;
    }
    // Ctrl-C is no failure: the frames so far are kept.
    if (job->scene_failed && interrupt_requested()) good = true;
    Error later;
    bool written = spool_finish(spool, good ? err : &later);
    if (good) job->scene_failed = false;
    return good && written;
}

static bool write_film(Export *job) {
    Settings settings = player_settings(job->player);
    double fps = job->arguments->fps;
    if (job->destination->video != VIDEO_GIF &&
        !soundtrack_open(&job->sound, NULL, job->arguments->time_s, (double)job->frames / fps,
                         &job->failure.error))
        return false;
    VideoDesc desc = {job->destination->path,
                      settings.width,
                      settings.height,
                      fps,
                      job->alpha,
                      job->sound.output.file ? &job->sound.output : NULL};
    Film *film = film_open(&desc, job->frames, &job->failure.error);
    if (!film) return false;
    bool good = spool_frames(job, spool_create(1, film_write, film));
    if (good) progress_say(&job->progress, "finishing the film...");
    Error later;
    return film_close(film, good, good ? &job->failure.error : &later) && good;
}

static bool write_frames(Export *job) {
    job->scene_failed = !player_start(job->player, &job->failure);
    if (job->scene_failed) return false;
    if (job->alpha) job->matte = matte_create(&job->failure.error);
    if (job->alpha && !job->matte) return false;
    if (job->arguments->samples > 1) {
        Settings settings = player_settings(job->player);
        job->average =
            average_create(settings.width, settings.height, job->alpha, &job->failure.error);
        if (!job->average) return false;
    }
    if (job->destination->video) return write_film(job);
    return spool_frames(job, spool_create(png_threads(job), write_png, job));
}

int export_frames(Player *player, const Arguments *arguments, const Destination *destination,
                  int64_t frames) {
    Export job = {
        .player = player,
        .arguments = arguments,
        .destination = destination,
        .frames = frames,
        .alpha = arguments->alpha && destination->video != VIDEO_MP4,
    };
    bool written = write_frames(&job);
    soundtrack_close(&job.sound);
    average_destroy(job.average);
    matte_destroy(job.matte);
    progress_end(&job.progress);
    if (!written && !job.scene_failed) return report_error(&job.failure.error, STATUS_FAILED);
    if (interrupt_requested()) return STATUS_INTERRUPTED;
    return written ? STATUS_OK : report_failure(&job.failure);
}
