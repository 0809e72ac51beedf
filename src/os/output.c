#include "os/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 }; // as Linux has it

static bool fail(const char *path, int code, Error *err) {
    Path folder = path_folder(path);
    if (code == ENOENT && !path_is_folder(folder.text))
        return error_set(err, "cannot write '%s': there is no folder '%s'", path, folder.text);
    return error_set(err, "cannot write '%s': %s", path, strerror(code));
}

// Renaming over a link would cut it, so we replace the file that it leads to, which may be missing.
static Path follow_links(const char *path) {
    Path end = path_from(path);
    for (int i = 0; i < MAX_LINKS; i++) {
        Path target = {0};
        if (readlink(end.text, target.text, sizeof target.text - 1) < 0) break;
        end = path_join(path_folder(end.text).text, target.text);
    }
    return end;
}

static int open_temporary(Output *output) {
    static atomic_uint serial;
    Path folder = path_folder(follow_links(output->path.text).text);
    int fd;
    do {
        char name[64];
        snprintf(name, sizeof name, ".rainbox-%ld-%u.tmp", (long)getpid(), serial++);
        output->temporary = path_join(folder.text, name);
        fd = open(output->temporary.text, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (fd < 0 && errno == EEXIST);
    return fd;
}

bool output_open(Output *output, const char *path, Error *err) {
    *output = (Output){.path = path_from(path), .fd = -1};
    if (!output->path.text[0]) return fail(path, path[0] ? ENAMETOOLONG : ENOENT, err);
    struct stat old;
    bool replaces = stat(path, &old) == 0;
    if (!replaces && errno != ENOENT) return fail(path, errno, err);
    if (replaces && access(path, W_OK) != 0) return fail(path, errno, err);
    // A device or a pipe has no contents to protect, and must stay what it is.
    bool in_place = replaces && !S_ISREG(old.st_mode);
    output->fd = in_place ? open(path, O_WRONLY | O_CLOEXEC) : open_temporary(output);
    if (output->fd < 0) return fail(path, errno, err);
    if (replaces && !in_place) fchmod(output->fd, old.st_mode & 0777); // not every disk has modes
    return true;
}

bool output_check(const char *path, Error *err) {
    struct stat info;
    if (stat(path, &info) == 0 && S_ISFIFO(info.st_mode))
        return true; // its reader would see an end
    Output output;
    if (!output_open(&output, path, err)) return false;
    output_abandon(&output);
    return true;
}

bool output_write(Output *output, const void *bytes, size_t size, Error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(output->fd, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return fail(output->path.text, errno, err);
        if (written > 0) done += (size_t)written;
    }
    return true;
}

bool output_commit(Output *output, Error *err) {
    const char *path = output->path.text, *temporary = output->temporary.text;
    bool good = close(output->fd) == 0; // a network disk reports that it is full only now
    output->fd = -1;
    if (good && temporary[0]) good = rename(temporary, follow_links(path).text) == 0;
    if (good) return true;
    fail(path, errno, err);
    output_abandon(output);
    return false;
}

void output_abandon(Output *output) {
    if (output->fd >= 0) close(output->fd);
    if (output->temporary.text[0]) unlink(output->temporary.text);
    output->fd = -1;
    output->temporary.text[0] = '\0';
}

static bool write_and_end(Output *output, const void *bytes, size_t size, Error *err) {
    if (output_write(output, bytes, size, err)) return output_commit(output, err);
    output_abandon(output);
    return false;
}

bool output_save(const char *path, const void *bytes, size_t size, Error *err) {
    Output output;
    return output_open(&output, path, err) && write_and_end(&output, bytes, size, err);
}

bool output_save_new(const char *path, const void *bytes, size_t size, Error *err) {
    Output output = {.path = path_from(path)};
    output.fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (output.fd < 0) return fail(path, errno, err);
    if (write_and_end(&output, bytes, size, err)) return true;
    unlink(path);
    return false;
}

bool output_make_folder(const char *path, Error *err) {
    if (path_is_folder(path)) return true;
    Path parent = path_folder(path);
    if (strlen(parent.text) < strlen(path) && !output_make_folder(parent.text, err)) return false;
    int code = mkdir(path, 0777) == 0 ? 0 : errno;
    if (!code || path_is_folder(path)) return true;
    return error_set(err, "cannot make the folder '%s': %s", path, strerror(code));
}
