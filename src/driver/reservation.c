#include "driver/reservation.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/statfs.h>
#include <unistd.h>

enum {
    LEAST_NBYTES = 256 << 10,
    /* Gaps between extents are reserved with them, while they are at most this fraction of the bytes written. */
    GAP_DIVISOR = 4
};

struct reservation
reservation_on(int descriptor)
{
    struct statfs system;
    return (struct reservation){.descriptor = descriptor >= 0 && fstatfs(descriptor, &system) == 0 &&
                                                      system.f_type == EXT4_SUPER_MAGIC
                                                  ? descriptor
                                                  : -1};
}

struct reservation
reservation_open(const char *name)
{
    /* Opening a file on a parallel file system once more would cost a request to its server. */
    struct statfs system;
    const bool pays = statfs(name, &system) == 0 && system.f_type == EXT4_SUPER_MAGIC;
    return (struct reservation){.descriptor = pays ? open(name, O_WRONLY | O_CLOEXEC | O_NONBLOCK) : -1};
}

void
reservation_close(struct reservation *reservation)
{
    if (reservation->descriptor >= 0)
        close(reservation->descriptor);
    reservation->descriptor = -1;
}

void
reservation_add(struct reservation *reservation, haddr_t addr, size_t nbytes)
{
    if (reservation->descriptor < 0 || nbytes < LEAST_NBYTES ||
        (addr >= reservation->start && addr + nbytes <= reservation->end))
        return;
    fallocate(reservation->descriptor, FALLOC_FL_KEEP_SIZE, (off_t)addr, (off_t)nbytes);
    reservation->start = addr;
    reservation->end = addr + nbytes;
}

void
reservation_add_extents(struct reservation *reservation, haddr_t base, const struct extent *extents, size_t count)
{
    for (size_t first = 0, next; reservation->descriptor >= 0 && first < count; first = next) {
        const haddr_t start = extents[first].addr;
        size_t nbytes = extents[first].nbytes, span = nbytes;
        for (next = first + 1; next < count; next++) {
            const size_t more = nbytes + extents[next].nbytes,
                         wider = extents[next].addr + extents[next].nbytes - start;
            if (wider > more + more / GAP_DIVISOR)
                break;
            nbytes = more;
            span = wider;
        }
        reservation_add(reservation, base + start, span);
    }
}
