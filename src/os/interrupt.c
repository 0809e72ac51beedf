#include "os/interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

enum { GRACE_S = 2 };

static atomic_int received; // the signal's number

// Dying of the signal itself tells a calling shell to stop its script too.
static void on_alarm(int number) {
    number = received ? received : number;
    signal(number, SIG_DFL);
    raise(number);
}

static void on_interrupt(int number) {
    if (received) return; // `timeout` and terminals can deliver one request twice
    received = number;
    alarm(GRACE_S);
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void interrupt_install(void) {
    handle(SIGALRM, on_alarm);
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    // These become errors from write(), which can be reported.
    handle(SIGPIPE, SIG_IGN);
    handle(SIGXFSZ, SIG_IGN);
}

bool interrupt_requested(void) { return received != 0; }

void interrupt_extend(void) {
    if (received) alarm(GRACE_S);
}
