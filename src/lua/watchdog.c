#include "lua/watchdog.h"

#include "os/clock.h"
#include "os/interrupt.h"
#include "os/rescue.h"
#include "os/untimed.h"

#include <SDL_thread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SAMPLE_US = 10000,
    LONGEST_SAMPLE_US = 100000,  // a longer gap means that the process was suspended
    IDLE_SAMPLES = 5,            // before the thread sleeps until it is needed
    INTERRUPT_GRACE_US = 100000, // a callback that is about to return may still do so
    LAST_RESORT_US = 60000000,   // past the limit
    DISCOUNT = 30,               // divides the time of innocent calls, for the backstop
    FEW_SPANS = 2000,
};

atomic_bool watchdog_has_verdict;

static struct {
    ThreadClock main_clock;
    SDL_cond *needed;
    SDL_mutex *lock; // guards the rest, and the timings
    ScriptTiming *current;
    bool asleep;
    int64_t script_us, clock_us; // both advance only while something is watched
} dog;

// One step inside Lua itself, such as collecting a long chain of weak keys, can outlast any hook.
static void give_up(void) {
    fputs("rainbox: a script is far past its time limit and cannot be stopped\n", stderr);
    rescue_run();
    _Exit(1);
}

static Verdict judge(const ScriptTiming *timing) {
    if (dog.script_us > timing->script_deadline_us) return VERDICT_TOO_LONG;
    if (dog.clock_us > timing->clock_deadline_us) return VERDICT_BACKSTOP;
    bool had_grace = dog.clock_us - timing->start_clock_us > INTERRUPT_GRACE_US;
    return had_grace && interrupt_requested() ? VERDICT_INTERRUPT : VERDICT_NONE;
}

// `stop` follows one sample after the verdict, by when the main thread cannot have missed that.
static void act(ScriptTiming *timing) {
    if (dog.script_us - LAST_RESORT_US > timing->script_deadline_us) give_up();
    if (timing->verdict) {
        timing->stop(timing);
    } else {
        timing->verdict = judge(timing);
        watchdog_has_verdict = timing->verdict != VERDICT_NONE;
    }
}

static int64_t advance(double *last_s, double now_s) {
    int64_t passed_us = (int64_t)((now_s - *last_s) * 1e6);
    *last_s = now_s;
    return passed_us < LONGEST_SAMPLE_US ? passed_us : LONGEST_SAMPLE_US;
}

// The call into the driver or a decoder that was running at the latest sample.
typedef struct {
    unsigned number;
    int64_t processor_us, clock_us;
} UntimedCall;

// A software renderer can spend half a minute compiling for a first frame, or drawing a huge one.
// So one long call is innocent if this thread works in it, or if the script has made few.
static bool is_innocent(UntimedCall *span, int64_t processor_us, int64_t passed_us) {
    unsigned number = untimed_spans;
    if (!untimed_busy || number != span->number) {
        *span = (UntimedCall){.number = number};
        return false;
    }
    span->processor_us += processor_us;
    span->clock_us += passed_us;
    bool working = span->processor_us * 50 > span->clock_us; // a small share, on a crowded machine
    return working || number - dog.current->first_span < FEW_SPANS;
}

// Called with the lock, which it lets go of between samples.
static void sample_until_idle(void) {
    UntimedCall span = {0};
    double last_processor_s = clock_thread_seconds(dog.main_clock), last_clock_s = clock_seconds();
    for (int idle = 0; idle < IDLE_SAMPLES;) {
        SDL_UnlockMutex(dog.lock);
        clock_sleep(SAMPLE_US / 1e6);
        int64_t processor_us = advance(&last_processor_s, clock_thread_seconds(dog.main_clock));
        int64_t passed_us = advance(&last_clock_s, clock_seconds());
        SDL_LockMutex(dog.lock);
        idle = dog.current ? 0 : idle + 1;
        if (idle) continue;
        dog.clock_us += passed_us / (is_innocent(&span, processor_us, passed_us) ? DISCOUNT : 1);
        if (!untimed_busy) dog.script_us += processor_us;
        act(dog.current);
    }
}

static int sample(void *unused) {
    (void)unused;
    SDL_LockMutex(dog.lock);
    for (;;) {
        sample_until_idle();
        dog.asleep = true;
        while (dog.asleep) SDL_CondWait(dog.needed, dog.lock);
    }
    return 0;
}

static void start(void) {
    dog.main_clock = clock_of_this_thread();
    dog.needed = SDL_CreateCond();
    dog.lock = SDL_CreateMutex();
    SDL_Thread *thread = dog.needed && dog.lock ? SDL_CreateThread(sample, "watchdog", NULL) : NULL;
    if (!thread) {
        fputs("rainbox: cannot start the thread that times scripts\n", stderr);
        _Exit(1);
    }
    SDL_DetachThread(thread);
}

static void make_current(ScriptTiming *timing) {
    dog.current = timing;
    watchdog_has_verdict = timing && timing->verdict;
}

void watchdog_begin(ScriptTiming *timing, double limit_s) {
    if (!dog.lock) start();
    // The first sample also covers time from before the timing.
    int64_t limit_us = (int64_t)(limit_s * 1e6) + SAMPLE_US;
    SDL_LockMutex(dog.lock);
    timing->verdict = VERDICT_NONE;
    timing->outer = dog.current;
    timing->first_span = untimed_spans;
    timing->start_script_us = dog.script_us;
    timing->start_clock_us = dog.clock_us;
    timing->script_deadline_us = dog.script_us + limit_us;
    timing->clock_deadline_us = dog.clock_us + BACKSTOP_FACTOR * limit_us;
    make_current(timing);
    if (dog.asleep) SDL_CondSignal(dog.needed);
    dog.asleep = false;
    SDL_UnlockMutex(dog.lock);
}

void watchdog_end(ScriptTiming *timing) {
    SDL_LockMutex(dog.lock);
    if (timing->outer) {
        timing->outer->script_deadline_us += dog.script_us - timing->start_script_us;
        timing->outer->clock_deadline_us += dog.clock_us - timing->start_clock_us;
    }
    make_current(timing->outer);
    SDL_UnlockMutex(dog.lock);
}

void watchdog_wait_for_stop(void) {
    SDL_LockMutex(dog.lock);
    SDL_UnlockMutex(dog.lock);
}
