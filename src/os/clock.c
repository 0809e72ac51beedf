#include "os/clock.h"

#include <SDL_timer.h>
#include <math.h>

double clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void clock_sleep(double seconds) {
    if (seconds > 0) SDL_Delay((Uint32)ceil(seconds * 1000));
}
