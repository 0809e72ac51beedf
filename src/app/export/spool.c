#include "app/export/spool.h"

#include "base/memory.h"
#include "gfx/gfx.h"
#include "gfx/readback.h"
#include "os/interrupt.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

// Beyond a slot for each thread: one that the GPU is filling, and one that waits for a thread.
enum { SPARE_SLOTS = 2 };

typedef struct {
    Readback *readback;
    Image frame;
    bool in_use;
} Slot;

struct Spool {
    SpoolWriter *write;
    void *data;
    pthread_t *threads;
    int thread_count, most_threads;
    Slot *slots; // frame i uses slot i modulo their count
    int slot_count;
    int64_t started; // frames asked of the GPU

    pthread_mutex_t lock; // guards the rest, and the slots' `in_use`
    pthread_cond_t has_work, has_room;
    int64_t arrived, taken; // frames in main memory; frames that a thread has begun
    bool closed, failed;
    Error error; // the first
};

static void note_failure(Spool *spool, const Error *err) {
    if (!spool->failed) spool->error = *err;
    spool->failed = true;
}

static void *work(void *data) {
    Spool *spool = data;
    Buffer scratch = {0};
    pthread_mutex_lock(&spool->lock);
    for (;;) {
        while (spool->taken == spool->arrived && !spool->closed)
            pthread_cond_wait(&spool->has_work, &spool->lock);
        if (spool->taken == spool->arrived) break;
        int64_t index = spool->taken++;
        Slot *slot = &spool->slots[index % spool->slot_count];
        if (!spool->failed) {
            pthread_mutex_unlock(&spool->lock);
            Error err;
            bool written = spool->write(spool->data, index, &slot->frame, &scratch, &err);
            buffer_truncate(&scratch, 0);
            interrupt_extend();
            pthread_mutex_lock(&spool->lock);
            if (!written) note_failure(spool, &err);
        }
        slot->in_use = false;
        pthread_cond_signal(&spool->has_room);
    }
    pthread_mutex_unlock(&spool->lock);
    buffer_free(&scratch);
    return NULL;
}

Spool *spool_create(int threads, SpoolWriter *write, void *data) {
    Spool *spool = memory_zeroed(1, sizeof *spool);
    spool->write = write;
    spool->data = data;
    spool->most_threads = threads;
    spool->threads = memory_zeroed((size_t)threads, sizeof *spool->threads);
    spool->slot_count = threads + SPARE_SLOTS;
    spool->slots = memory_zeroed((size_t)spool->slot_count, sizeof *spool->slots);
    pthread_mutex_init(&spool->lock, NULL);
    pthread_cond_init(&spool->has_work, NULL);
    pthread_cond_init(&spool->has_room, NULL);
    return spool;
}

static bool add_thread(Spool *spool, Error *err) {
    if (spool->thread_count == spool->most_threads) return true;
    int code = pthread_create(&spool->threads[spool->thread_count], NULL, work, spool);
    if (!code) spool->thread_count++;
    return spool->thread_count || error_set(err, "cannot start a thread: %s", strerror(code));
}

// Waits for the oldest frame that is still with the GPU, and passes it to the threads.
static void hand_over(Spool *spool) {
    Slot *slot = &spool->slots[spool->arrived % spool->slot_count];
    Error err;
    bool good = readback_finish(slot->readback, &slot->frame, &err) && add_thread(spool, &err);
    pthread_mutex_lock(&spool->lock);
    if (!good) note_failure(spool, &err);
    spool->arrived++;
    pthread_cond_signal(&spool->has_work);
    pthread_mutex_unlock(&spool->lock);
}

// Does not wait for a slot once something has failed.
static bool claim(Spool *spool, Slot *slot, Error *err) {
    pthread_mutex_lock(&spool->lock);
    while (slot->in_use && !spool->failed) pthread_cond_wait(&spool->has_room, &spool->lock);
    slot->in_use = true;
    bool failed = spool->failed;
    if (failed) *err = spool->error;
    pthread_mutex_unlock(&spool->lock);
    return !failed;
}

bool spool_add(Spool *spool, Texture *picture, Error *err) {
    Slot *slot = &spool->slots[spool->started % spool->slot_count];
    if (!claim(spool, slot, err)) return false;
    if (!slot->readback) slot->readback = readback_create();
    readback_start(slot->readback, picture);
    spool->started++;
    // A GPU works on this frame while we collect the one before. In software it is done already.
    int64_t ahead = gfx_info()->software ? 0 : 1;
    if (spool->started - spool->arrived > ahead) hand_over(spool);
    return true;
}

bool spool_finish(Spool *spool, Error *err) {
    if (spool->arrived < spool->started) hand_over(spool);
    pthread_mutex_lock(&spool->lock);
    spool->closed = true;
    pthread_cond_broadcast(&spool->has_work);
    pthread_mutex_unlock(&spool->lock);
    for (int i = 0; i < spool->thread_count; i++) pthread_join(spool->threads[i], NULL);

    bool good = !spool->failed;
    if (!good) *err = spool->error;
    for (int i = 0; i < spool->slot_count; i++) readback_destroy(spool->slots[i].readback);
    pthread_cond_destroy(&spool->has_work);
    pthread_cond_destroy(&spool->has_room);
    pthread_mutex_destroy(&spool->lock);
    free(spool->slots);
    free(spool->threads);
    free(spool);
    return good;
}
