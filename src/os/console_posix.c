#include "os/console.h"

#include <fcntl.h>
#include <unistd.h>

void console_prepare(void) {
    int fd;
    do fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0) close(fd);
}

bool console_is_terminal(FILE *stream) { return isatty(fileno(stream)); }

FILE *console_reserve_output(void) {
    static FILE *reserved;
    if (reserved) return reserved;
    fflush(stdout);
    reserved = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "wb");
    if (reserved) dup2(STDERR_FILENO, STDOUT_FILENO);
    return reserved;
}
