#include "os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int64_t nanoseconds(struct timespec time) {
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

FileStamp file_stamp(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0) return (FileStamp){0};
    return (FileStamp){nanoseconds(info.st_mtim), nanoseconds(info.st_ctim), info.st_size,
                       (int64_t)info.st_ino};
}

bool file_stamp_equal(FileStamp a, FileStamp b) { return memcmp(&a, &b, sizeof a) == 0; }

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

// Returns why the file could not be read, or NULL.
static const char *read_all(int fd, size_t max_size, Buffer *contents) {
    struct stat info;
    if (fstat(fd, &info) != 0) return strerror(errno);
    if (!S_ISREG(info.st_mode)) return "not a regular file";
    size_t size = (size_t)info.st_size, done = 0;
    if (size > max_size) return "the file is too large";
    char *room = buffer_extend(contents, size);
    if (!room) return "out of memory";
    while (done < size) {
        ssize_t got = read(fd, room + done, size - done);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) return strerror(errno);
        if (got > 0) done += (size_t)got;
    }
    buffer_truncate(contents, done);
    return NULL;
}

bool file_read(const char *path, size_t max_size, Buffer *contents, Error *err) {
    buffer_truncate(contents, 0);
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); // opening a pipe must not wait
    const char *why = fd < 0 ? strerror(errno) : read_all(fd, max_size, contents);
    if (fd >= 0) close(fd);
    return !why || error_set(err, "cannot read '%s': %s", path, why);
}

bool file_read_text(const char *path, size_t max_size, Buffer *contents, Error *err) {
    if (!file_read(path, max_size, contents, err)) return false;
    if (strncmp(contents->data, "\xEF\xBB\xBF", 3) == 0) {
        memmove(contents->data, contents->data + 3, contents->size - 3);
        buffer_truncate(contents, contents->size - 3);
    }
    return true;
}
