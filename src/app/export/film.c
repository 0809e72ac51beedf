#include "app/export/film.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <SDL_thread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

// The second must be well within the time that an interrupt leaves the process.
static const double POLL_S = 0.02, PATIENCE_S = 1;

struct Film {
    SDL_Thread *rescuer; // NULL if none could be started
    atomic_bool closing;

    SDL_mutex *lock; // guards the rest
    Video *video;    // NULL once it has ended
    int64_t frames, wanted_frames;
    bool failed;
    Error error;
};

static bool finish(Film *film) {
    if (film->frames == film->wanted_frames) return video_finish(film->video, &film->error);
    Path beside;
    if (!video_finish_partial(film->video, &beside, &film->error)) return false;
    if (beside.text[0])
        fprintf(stderr,
                "rainbox: stopped; the older file is kept, and the frames so far are in '%s'\n",
                beside.text);
    return true;
}

static void end(Film *film, bool keep) {
    SDL_LockMutex(film->lock);
    if (film->video && keep && film->frames && !film->failed)
        film->failed = !finish(film);
    else
        video_abandon(film->video);
    film->video = NULL;
    SDL_UnlockMutex(film->lock);
}

static int rescue(void *data) {
    Film *film = data;
    for (int polls = 0; polls * POLL_S < PATIENCE_S; polls += interrupt_requested()) {
        if (film->closing) return 0;
        clock_sleep(POLL_S);
    }
    end(film, true);
    return 0;
}

Film *film_open(const VideoDesc *desc, int64_t frames, Error *err) {
    Video *video = video_open(desc, err);
    if (!video) return NULL;
    Film *film = memory_zeroed(1, sizeof *film);
    film->video = video;
    film->wanted_frames = frames;
    film->lock = SDL_CreateMutex();
    film->rescuer = SDL_CreateThread(rescue, "film", film);
    return film;
}

bool film_write(void *data, int64_t index, const Image *frame, Buffer *scratch, Error *err) {
    (void)index, (void)scratch;
    Film *film = data;
    SDL_LockMutex(film->lock);
    if (film->video && !film->failed) film->failed = !video_add(film->video, frame, &film->error);
    film->frames++;
    bool failed = film->failed;
    if (failed) *err = film->error;
    SDL_UnlockMutex(film->lock);
    return !failed;
}

bool film_close(Film *film, bool keep, Error *err) {
    film->closing = true;
    end(film, keep);
    SDL_WaitThread(film->rescuer, NULL);
    bool failed = film->failed;
    if (failed) *err = film->error;
    SDL_DestroyMutex(film->lock);
    free(film);
    return !failed;
}
