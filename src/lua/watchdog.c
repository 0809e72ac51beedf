#include "lua/watchdog.h"

#include "os/clock.h"
#include "os/interrupt.h"
#include "os/untimed.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    SAMPLE_US = 10000,
    LONGEST_SAMPLE_US = 100000,  // a longer gap means that the process was suspended
    IDLE_SAMPLES = 5,            // before the thread sleeps until it is needed
    INTERRUPT_GRACE_US = 100000, // a callback that is about to return may still do so
    LAST_RESORT_US = 60000000,   // past the limit
    DISCOUNT = 30,               // divides the time of innocent calls, for the backstop
    FEW_SPANS = 2000,
    SIGNAL = SIGVTALRM,
};
static const int64_t NEVER = INT64_MAX;

static pthread_t main_thread;
static clockid_t main_clock;
static sem_t wake_up;
static atomic_bool asleep;

// Both advance only while something is watched.
static _Atomic int64_t script_us, clock_us;

// Only the main thread follows this pointer. The sampler reads copies of the deadlines, which may
// be stale, so the signal handler judges again.
static Timing *_Atomic current;
static _Atomic int64_t script_deadline_us, clock_deadline_us;
static atomic_uint first_span;

// One step inside Lua itself, such as collecting a long chain of weak keys, can outlast any hook.
static void give_up(void) {
    static const char message[] =
        "rainbox: a script is far past its time limit and cannot be stopped\n";
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
}

static void on_signal(int number) {
    (void)number;
    Timing *timing = current;
    if (!timing) return;
    if (!timing->verdict) {
        if (script_us > timing->script_deadline_us)
            timing->verdict = VERDICT_TOO_LONG;
        else if (clock_us > timing->clock_deadline_us)
            timing->verdict = VERDICT_BACKSTOP;
        else if (interrupt_requested() && clock_us - timing->start_clock_us > INTERRUPT_GRACE_US)
            timing->verdict = VERDICT_INTERRUPT;
    }
    if (script_us - LAST_RESORT_US > timing->script_deadline_us) give_up();
    if (timing->verdict) timing->stop(timing);
}

static int64_t read_us(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static int64_t advance(int64_t *last_us, clockid_t clock) {
    int64_t now_us = read_us(clock), passed_us = now_us - *last_us;
    *last_us = now_us;
    return passed_us < LONGEST_SAMPLE_US ? passed_us : LONGEST_SAMPLE_US;
}

// The call into the driver or a decoder that was running at the latest sample.
typedef struct {
    unsigned number;
    int64_t processor_us, clock_us;
} Span;

// A software renderer can spend half a minute compiling for a first frame, or drawing a huge one.
// So one long call is innocent if this thread works in it, or if the script has made few.
static bool is_innocent(Span *span, int64_t processor_us, int64_t passed_us) {
    unsigned number = untimed_spans;
    if (!untimed_busy || number != span->number) {
        *span = (Span){.number = number};
        return false;
    }
    span->processor_us += processor_us;
    span->clock_us += passed_us;
    bool working = span->processor_us * 50 > span->clock_us; // a small share, on a crowded machine
    return working || number - first_span < FEW_SPANS;
}

static void sample_until_idle(void) {
    Span span = {0};
    int64_t last_processor_us = read_us(main_clock), last_clock_us = read_us(CLOCK_MONOTONIC);
    for (int idle = 0; idle < IDLE_SAMPLES;) {
        clock_sleep(SAMPLE_US * 1e-6);
        int64_t processor_us = advance(&last_processor_us, main_clock);
        int64_t passed_us = advance(&last_clock_us, CLOCK_MONOTONIC);
        idle = current ? 0 : idle + 1;
        if (idle) continue;
        clock_us += passed_us / (is_innocent(&span, processor_us, passed_us) ? DISCOUNT : 1);
        if (!untimed_busy) script_us += processor_us;
        if (script_us > script_deadline_us || clock_us > clock_deadline_us || interrupt_requested())
            pthread_kill(main_thread, SIGNAL);
    }
}

static void *sample(void *unused) {
    for (;;) {
        sample_until_idle();
        asleep = true;
        // A timing that began just now may have missed the flag.
        if (current && atomic_exchange(&asleep, false)) continue;
        while (sem_wait(&wake_up) != 0) {
        }
    }
    return unused;
}

static void start(void) {
    main_thread = pthread_self();
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGNAL, &action, NULL);

    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); // the thread inherits it
    pthread_t thread;
    if (pthread_getcpuclockid(main_thread, &main_clock) != 0 || sem_init(&wake_up, 0, 0) != 0 ||
        pthread_create(&thread, NULL, sample, NULL) != 0) {
        fputs("rainbox: cannot start the thread that times scripts\n", stderr);
        _Exit(1);
    }
    pthread_detach(thread);
    sigdelset(&before, SIGNAL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void make_current(Timing *timing) {
    script_deadline_us = timing ? timing->script_deadline_us : NEVER;
    clock_deadline_us = timing ? timing->clock_deadline_us : NEVER;
    first_span = timing ? timing->first_span : 0;
    current = timing;
}

void watchdog_begin(Timing *timing, double limit_s) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start);
    // The first sample also covers time from before the timing.
    int64_t limit_us = (int64_t)(limit_s * 1e6) + SAMPLE_US;
    timing->verdict = VERDICT_NONE;
    timing->outer = current;
    timing->first_span = untimed_spans;
    timing->start_script_us = script_us;
    timing->start_clock_us = clock_us;
    timing->script_deadline_us = timing->start_script_us + limit_us;
    timing->clock_deadline_us = timing->start_clock_us + BACKSTOP_FACTOR * limit_us;
    make_current(timing);
    if (asleep && atomic_exchange(&asleep, false)) sem_post(&wake_up);
}

void watchdog_end(Timing *timing) {
    if (timing->outer) {
        timing->outer->script_deadline_us += script_us - timing->start_script_us;
        timing->outer->clock_deadline_us += clock_us - timing->start_clock_us;
    }
    make_current(timing->outer);
}
