#include "media/video/ffmpeg.h"

#include "base/memory.h"
#include "os/clock.h"
#include "os/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static const char COMMON_OPTIONS[] = "ffmpeg -nostdin -loglevel error -xerror -y";
static const double POLL_S = 0.005;

static int spawn(Ffmpeg *ffmpeg, char **words, const int files[3]) {
    int from[] = {files[0], fileno(ffmpeg->log), fileno(ffmpeg->log), files[1], files[2]};
    int lifted[COUNT_OF(from)];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int to = 0; to < (int)COUNT_OF(from); to++) {
        // Out of the way first, or one copy could land on the source of the next.
        lifted[to] = from[to] < 0 ? -1 : fcntl(from[to], F_DUPFD_CLOEXEC, (int)COUNT_OF(from));
        if (lifted[to] >= 0) posix_spawn_file_actions_adddup2(&actions, lifted[to], to);
    }
    // In a process group of its own it misses the terminal's Ctrl-C, and so ends its file properly.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int code = posix_spawnp(&ffmpeg->pid, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (size_t i = 0; i < COUNT_OF(lifted); i++)
        if (lifted[i] >= 0) close(lifted[i]);
    return code;
}

bool ffmpeg_start(Ffmpeg *ffmpeg, const char *options, const char *output, const int files[3],
                  Error *err) {
    *ffmpeg = (Ffmpeg){.log = tmpfile()};
    if (!ffmpeg->log) return error_set(err, "cannot make a temporary file: %s", strerror(errno));
    char line[2048], *words[128] = {0}, *rest = NULL;
    snprintf(line, sizeof line, "%s %s", COMMON_OPTIONS, options);
    size_t count = 0;
    while (count + 2 < COUNT_OF(words) &&
           (words[count] = strtok_r(count ? NULL : line, " ", &rest)))
        count++;
    words[count] = (char *)output;
    int code = spawn(ffmpeg, words, files);
    if (!code) return true;
    fclose(ffmpeg->log);
    *ffmpeg = (Ffmpeg){0};
    if (code != ENOENT) return error_set(err, "cannot start ffmpeg: %s", strerror(code));
    return error_set(err, "films need the ffmpeg program, which is not on the PATH; install it "
                          "(sudo apt install ffmpeg), or render a series such as frame%%04d.png");
}

void ffmpeg_note_progress(Ffmpeg *ffmpeg) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(ffmpeg->pid, &clock) != 0 || clock_gettime(clock, &used) != 0) return;
    double cpu_s = (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
    if (cpu_s > ffmpeg->cpu_s) interrupt_extend();
    ffmpeg->cpu_s = cpu_s;
}

bool ffmpeg_wait(Ffmpeg *ffmpeg, Error *err) {
    int status = 0;
    while (waitpid(ffmpeg->pid, &status, WNOHANG) == 0) {
        ffmpeg_note_progress(ffmpeg);
        clock_sleep(POLL_S);
    }
    char said[1024];
    rewind(ffmpeg->log);
    size_t size = fread(said, 1, sizeof said - 1, ffmpeg->log);
    while (size && said[size - 1] == '\n') size--;
    said[size] = '\0';
    fclose(ffmpeg->log);
    *ffmpeg = (Ffmpeg){0};

    const char *gap = size ? ":\n" : "";
    if (WIFSIGNALED(status))
        return error_set(err, "ffmpeg died (%s)%s%s", strsignal(WTERMSIG(status)), gap, said);
    // Version 5 exits with 0 when the disk fills up under the end of the file.
    if (WEXITSTATUS(status) || strstr(said, "Error closing") || strstr(said, "Error writing"))
        return error_set(err, "ffmpeg failed%s%s", gap, said);
    return true;
}

void ffmpeg_kill(Ffmpeg *ffmpeg) {
    if (!ffmpeg->pid) return;
    kill(-ffmpeg->pid, SIGKILL);
    Error expected;
    ffmpeg_wait(ffmpeg, &expected);
}
