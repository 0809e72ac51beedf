#include "os/udp.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool udp_open(Udp *udp, const char *address, int port, Error *err) {
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    socklen_t size = sizeof place;
    if (inet_pton(AF_INET, address, &place.sin_addr) != 1)
        return error_set(err, "'%s' is not an address such as 127.0.0.1", address);
    int handle = socket(AF_INET, SOCK_DGRAM, 0);
    if (handle >= 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0 &&
        fcntl(handle, F_SETFL, O_NONBLOCK) == 0 &&
        bind(handle, (struct sockaddr *)&place, size) == 0 &&
        getsockname(handle, (struct sockaddr *)&place, &size) == 0) {
        *udp = (Udp){handle, ntohs(place.sin_port)};
        return true;
    }
    error_set(err, "cannot listen on %s:%d: %s", address, port, strerror(errno));
    if (handle >= 0) close(handle);
    return false;
}

ptrdiff_t udp_receive(const Udp *udp, void *bytes, size_t size) {
    return recv((int)udp->handle, bytes, size, 0);
}

void udp_close(const Udp *udp) { close((int)udp->handle); }
