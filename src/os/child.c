#include "os/child.h"

#include "base/memory.h"
#include "os/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { POLL_MS = 50 };

static void set_limit(int resource, double amount) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) return;
    limit.rlim_cur = amount < (double)limit.rlim_max ? (rlim_t)amount : limit.rlim_max;
    setrlimit(resource, &limit);
}

static void limit_memory(double more) {
    char pages[64] = {0};
    int fd = open("/proc/self/statm", O_RDONLY);
    if (fd < 0) return;
    if (read(fd, pages, sizeof pages - 1) > 0)
        set_limit(RLIMIT_AS, strtod(pages, NULL) * (double)sysconf(_SC_PAGESIZE) + more);
    close(fd);
}

// However it ends, it does so without a word or a core file; the parent does the explaining.
static void prepare(double memory) {
    int null = open("/dev/null", O_WRONLY);
    dup2(null, STDOUT_FILENO);
    dup2(null, STDERR_FILENO);
    static const int ENDINGS[] = {SIGINT, SIGTERM, SIGXCPU, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) signal(ENDINGS[i], SIG_DFL);
    set_limit(RLIMIT_CORE, 0);
    limit_memory(memory);
}

bool child_start(Child *child, void (*work)(Child *self, void *data), void *data, double memory,
                 Error *err) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(err, "cannot start a process: %s", strerror(errno));
    pid_t pid = fork();
    int code = errno;
    close(ends[pid == 0 ? 0 : 1]);
    *child = (Child){pid, ends[pid == 0 ? 1 : 0]};
    if (pid == 0) {
        prepare(memory);
        work(child, data);
        _exit(0);
    }
    if (pid > 0) return true;
    close(child->socket);
    return error_set(err, "cannot start a process: %s", strerror(code));
}

void child_allow_time(double seconds) { set_limit(RLIMIT_CPU, seconds + 1); } // whole seconds

bool child_send(const Child *child, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(child->socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) done += (size_t)sent;
    }
    return true;
}

bool child_receive(const Child *child, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        if (interrupt_requested()) return false;
        if (poll(&(struct pollfd){.fd = child->socket, .events = POLLIN}, 1, POLL_MS) <= 0)
            continue;
        ssize_t got = read(child->socket, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR)) return false;
        if (got > 0) done += (size_t)got;
    }
    return true;
}

bool child_send_block(const Child *child, const void *bytes, size_t size) {
    return child_send(child, &size, sizeof size) && child_send(child, bytes, size);
}

bool child_receive_block(const Child *child, Buffer *block) {
    size_t size;
    buffer_truncate(block, 0);
    if (!child_receive(child, &size, sizeof size)) return false;
    void *room = buffer_extend(block, size);
    return room && child_receive(child, room, size);
}

bool child_end(Child *child) {
    close(child->socket);
    kill(child->pid, SIGKILL); // one that is dying already keeps its own cause
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
}
