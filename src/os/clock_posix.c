#include "os/clock.h"

#include <pthread.h>
#include <time.h>

ThreadClock clock_of_this_thread(void) {
    clockid_t id;
    if (pthread_getcpuclockid(pthread_self(), &id) != 0) id = CLOCK_PROCESS_CPUTIME_ID;
    return (ThreadClock){id};
}

double clock_thread_seconds(ThreadClock clock) {
    struct timespec used = {0};
    clock_gettime((clockid_t)clock.id, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}
