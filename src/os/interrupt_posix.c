// A signal's handler may do next to nothing, so it wakes a thread that does the rest.
#include "os/interrupt.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/rescue.h"

#include <SDL_thread.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { POLL_MS = 10, GRACE_POLLS = 200, RESCUE_S = 2 };

static atomic_int received; // the number of the signal that asked us to stop
static atomic_int polls_left;
static atomic_bool crashed, rescued;
static int wake_up[2] = {-1, -1}; // a pipe

static void wake_keeper(void) {
    int code = errno;
    (void)!write(wake_up[1], "", 1);
    errno = code;
}

static void on_interrupt(int number) {
    if (received) return; // `timeout` and terminals can deliver one request twice
    polls_left = GRACE_POLLS;
    received = number;
    wake_keeper();
}

// Dying of the signal itself tells a calling shell to stop its script too.
static void die_of(int number) {
    signal(number, SIG_DFL);
    kill(getpid(), number);
}

static void on_alarm(int number) { die_of(received ? received : number); }

// The rescue may need a lock that the crashed thread holds, so the wait is bounded.
static void on_crash(int number) {
    crashed = true;
    wake_keeper();
    for (int ms = 0; !rescued && ms < RESCUE_S * 1000; ms += POLL_MS) poll(NULL, 0, POLL_MS);
    signal(number, SIG_DFL);
    raise(number);
}

static int keep(void *unused) {
    (void)unused;
    char byte;
    while (read(wake_up[0], &byte, 1) < 0 && errno == EINTR) continue;
    while (!crashed && polls_left-- > 0) clock_sleep(POLL_MS * 1e-3);
    if (!crashed) alarm(RESCUE_S);
    rescue_run();
    rescued = true;
    if (!crashed) die_of(received);
    return 0;
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

// Respects nohup, and a sanitizer's own handlers.
static void handle_if_default(int number, void (*handler)(int)) {
    struct sigaction old;
    if (sigaction(number, NULL, &old) == 0 && old.sa_handler == SIG_DFL) handle(number, handler);
}

void interrupt_install(void) {
    handle(SIGPIPE, SIG_IGN); // it becomes an error from write(), which can be reported
    atexit(rescue_run);
    if (pipe(wake_up) != 0) return;
    for (int i = 0; i < 2; i++) fcntl(wake_up[i], F_SETFD, FD_CLOEXEC);
    SDL_Thread *keeper = SDL_CreateThread(keep, "interrupts", NULL);
    if (!keeper) return; // and signals end us at once
    SDL_DetachThread(keeper);

    handle(SIGALRM, on_alarm);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    handle_if_default(SIGHUP, on_interrupt);
    static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGQUIT, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(CRASHES); i++) handle_if_default(CRASHES[i], on_crash);
}

bool interrupt_requested(void) { return received != 0; }
void interrupt_extend(void) { polls_left = GRACE_POLLS; }
