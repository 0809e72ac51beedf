#include "app/export/film.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

// The second must be well within the time that an interrupt leaves the process.
static const double POLL_S = 0.02, PATIENCE_S = 1;

struct Film {
    pthread_t rescuer;
    bool has_rescuer;
    atomic_bool closing;

    pthread_mutex_t lock; // guards the rest
    Video *video;         // NULL once it has ended
    bool has_frames, failed;
    Error error;
};

static void end(Film *film, bool keep) {
    pthread_mutex_lock(&film->lock);
    if (film->video && keep && film->has_frames && !film->failed)
        film->failed = !video_finish(film->video, &film->error);
    else
        video_abandon(film->video);
    film->video = NULL;
    pthread_mutex_unlock(&film->lock);
}

static void *rescue(void *data) {
    Film *film = data;
    for (int polls = 0; polls * POLL_S < PATIENCE_S; polls += interrupt_requested()) {
        if (film->closing) return NULL;
        clock_sleep(POLL_S);
    }
    end(film, true);
    return NULL;
}

Film *film_open(const VideoDesc *desc, Error *err) {
    Video *video = video_open(desc, err);
    if (!video) return NULL;
    Film *film = memory_zeroed(1, sizeof *film);
    film->video = video;
    pthread_mutex_init(&film->lock, NULL);
    film->has_rescuer = pthread_create(&film->rescuer, NULL, rescue, film) == 0;
    return film;
}

bool film_write(void *data, int64_t index, const Image *frame, Buffer *scratch, Error *err) {
    (void)index, (void)scratch;
    Film *film = data;
    pthread_mutex_lock(&film->lock);
    if (film->video && !film->failed) film->failed = !video_add(film->video, frame, &film->error);
    film->has_frames = true;
    bool failed = film->failed;
    if (failed) *err = film->error;
    pthread_mutex_unlock(&film->lock);
    return !failed;
}

bool film_close(Film *film, bool keep, Error *err) {
    film->closing = true;
    end(film, keep);
    if (film->has_rescuer) pthread_join(film->rescuer, NULL);
    bool failed = film->failed;
    if (failed) *err = film->error;
    pthread_mutex_destroy(&film->lock);
    free(film);
    return !failed;
}
