#include "app/export/spool.h"

#include "base/memory.h"
#include "gfx/gfx.h"
#include "gfx/output/readback.h"
#include "os/interrupt.h"

#include <SDL_thread.h>
#include <stdlib.h>

// Beyond a slot for each thread: one that the GPU is filling, and one that waits for a thread.
enum { SPARE_SLOTS = 2 };

typedef struct {
    Readback *readback;
    Image frame;
    bool in_use;
} FrameSlot;

struct Spool {
    SpoolWriter *write;
    void *data;
    SDL_Thread **threads;
    int thread_count, most_threads;
    FrameSlot *slots; // frame i uses slot i modulo their count
    int slot_count;
    int64_t started; // frames asked of the GPU

    SDL_mutex *lock; // guards the rest, and the slots' `in_use`
    SDL_cond *has_work, *has_room;
    int64_t arrived, taken; // frames in main memory; frames that a thread has begun
    bool closed, failed;
    Error error; // the first
};

static void note_failure(Spool *spool, const Error *err) {
    if (!spool->failed) spool->error = *err;
    spool->failed = true;
}

static int work(void *data) {
    Spool *spool = data;
    Buffer scratch = {0};
    SDL_LockMutex(spool->lock);
    for (;;) {
        while (spool->taken == spool->arrived && !spool->closed)
            SDL_CondWait(spool->has_work, spool->lock);
        if (spool->taken == spool->arrived) break;
        int64_t index = spool->taken++;
        FrameSlot *slot = &spool->slots[index % spool->slot_count];
        if (!spool->failed) {
            SDL_UnlockMutex(spool->lock);
            Error err;
            bool written = spool->write(spool->data, index, &slot->frame, &scratch, &err);
            buffer_truncate(&scratch, 0);
            interrupt_extend();
            SDL_LockMutex(spool->lock);
            if (!written) note_failure(spool, &err);
        }
        slot->in_use = false;
        SDL_CondSignal(spool->has_room);
    }
    SDL_UnlockMutex(spool->lock);
    buffer_free(&scratch);
    return 0;
}

Spool *spool_create(int threads, SpoolWriter *write, void *data) {
    Spool *spool = memory_zeroed(1, sizeof *spool);
    spool->write = write;
    spool->data = data;
    spool->most_threads = threads;
    spool->threads = memory_zeroed((size_t)threads, sizeof(SDL_Thread *));
    spool->slot_count = threads + SPARE_SLOTS;
    spool->slots = memory_zeroed((size_t)spool->slot_count, sizeof *spool->slots);
    spool->lock = SDL_CreateMutex();
    spool->has_work = SDL_CreateCond();
    spool->has_room = SDL_CreateCond();
    return spool;
}

static bool add_thread(Spool *spool, Error *err) {
    if (spool->thread_count == spool->most_threads) return true;
    SDL_Thread *thread = SDL_CreateThread(work, "encoder", spool);
    if (thread) spool->threads[spool->thread_count++] = thread;
    return spool->thread_count || error_set(err, "cannot start a thread: %s", SDL_GetError());
}

// Waits for the oldest frame that is still with the GPU, and passes it to the threads.
static void hand_over(Spool *spool) {
    FrameSlot *slot = &spool->slots[spool->arrived % spool->slot_count];
    Error err;
    bool good = readback_finish(slot->readback, &slot->frame, &err) && add_thread(spool, &err);
    SDL_LockMutex(spool->lock);
    if (!good) note_failure(spool, &err);
    spool->arrived++;
    SDL_CondSignal(spool->has_work);
    SDL_UnlockMutex(spool->lock);
}

// Does not wait for a slot once something has failed.
static bool claim(Spool *spool, FrameSlot *slot, Error *err) {
    SDL_LockMutex(spool->lock);
    while (slot->in_use && !spool->failed) SDL_CondWait(spool->has_room, spool->lock);
    slot->in_use = true;
    bool failed = spool->failed;
    if (failed) *err = spool->error;
    SDL_UnlockMutex(spool->lock);
    return !failed;
}

bool spool_add(Spool *spool, Texture *picture, Error *err) {
    FrameSlot *slot = &spool->slots[spool->started % spool->slot_count];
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
    SDL_LockMutex(spool->lock);
    spool->closed = true;
    SDL_CondBroadcast(spool->has_work);
    SDL_UnlockMutex(spool->lock);
    for (int i = 0; i < spool->thread_count; i++) SDL_WaitThread(spool->threads[i], NULL);

    bool good = !spool->failed;
    if (!good) *err = spool->error;
    for (int i = 0; i < spool->slot_count; i++) readback_destroy(spool->slots[i].readback);
    SDL_DestroyCond(spool->has_work);
    SDL_DestroyCond(spool->has_room);
    SDL_DestroyMutex(spool->lock);
    free(spool->slots);
    free(spool->threads);
    free(spool);
    return good;
}
