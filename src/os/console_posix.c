#include "os/console.h"

#include "base/memory.h"
#include "os/disk.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void console_prepare(void) {
    signal(SIGXFSZ, SIG_IGN);
    int fd;
    do fd = open("/dev/null", O_RDONLY);
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0) close(fd);
}

bool console_is_terminal(FILE *stream) { return isatty(fileno(stream)); }

bool console_streams_meet(void) {
    struct stat output, errors;
    return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &errors) == 0 &&
           output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

bool console_names_output(const char *path) {
    static const char *const NAMES[] = {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"};
    Path step = path_from(path);
    for (int links = 0; links < DISK_MAX_LINKS; links++) {
        for (size_t i = 0; i < COUNT_OF(NAMES); i++)
            if (strcmp(step.text, NAMES[i]) == 0) return true;
        if (!disk_follow_link(step.text, &step)) break;
    }
    return false;
}

FILE *console_reserve_output(void) {
    static FILE *reserved;
    if (reserved) return reserved;
    fflush(stdout);
    reserved = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "wb");
    if (reserved) dup2(STDERR_FILENO, STDOUT_FILENO);
    return reserved;
}
