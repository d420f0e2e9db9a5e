#include "driver/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "plist/fapl.h"

enum {
    MAX_REQUEST_NBYTES = 1 << 30,
    MAX_PIECES = 1024
};

struct locking
locking_from_list(hid_t fapl_id)
{
    const char *setting = getenv("HDF5_USE_FILE_LOCKING");
    if (setting && (!strcmp(setting, "FALSE") || !strcmp(setting, "0")))
        return (struct locking){false, false};
    if (setting && (!strcmp(setting, "TRUE") || !strcmp(setting, "1")))
        return (struct locking){true, false};
    const struct fapl *fapl = fapl_from_id(fapl_id);
    if (!fapl || (setting && !strcmp(setting, "BEST_EFFORT")))
        return (struct locking){true, true};
    return (struct locking){fapl->use_locks, fapl->ignore_disabled_locks};
}

int
posix_open(struct posix_file *file, const char *name, unsigned flags, int extra_flags, hid_t fapl_id)
{
    if (!name || !*name)
        return FAIL(ARGS, BADVALUE, "invalid file name");
    int how = extra_flags | O_CLOEXEC | (flags & ACCESS_WRITE ? O_RDWR : O_RDONLY) |
              (flags & ACCESS_TRUNCATE ? O_TRUNC : 0) | (flags & ACCESS_CREATE ? O_CREAT : 0) |
              (flags & ACCESS_EXCLUSIVE ? O_EXCL : 0);
    AUTO_FREE char *copy = string_duplicate(name);
    TRY_POINTER(copy);
    int descriptor = (int)TEMP_FAILURE_RETRY(open(name, how, 0666));
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) < 0 || (S_ISDIR(status.st_mode) && (errno = EISDIR))) {
        int number = errno;
        if (descriptor >= 0)
            close(descriptor);
        return FAIL_ERRNO(FILE, CANTOPENFILE, number, "unable to open file: name = '%s'", name);
    }
    *file = (struct posix_file){descriptor,
                                TAKE(copy),
                                status.st_dev,
                                status.st_ino,
                                (haddr_t)status.st_size,
                                locking_from_list(fapl_id).ignores_disabled};
    return 0;
}

int
posix_close(struct posix_file *file)
{
    AUTO_FREE char *name = TAKE(file->name);
    if (close(file->descriptor) < 0 && errno != EINTR)
        return FAIL_ERRNO(IO, CLOSEERROR, errno, "unable to close file: name = '%s'", name);
    return 0;
}

int
posix_compare(const struct posix_file *a, const struct posix_file *b)
{
    return a->device != b->device ? COMPARE(a->device, b->device) : COMPARE(a->inode, b->inode);
}

static int
check_range(const struct posix_file *file, haddr_t addr, size_t nbytes)
{
    if (addr > DRIVER_MAX_ADDRESS || nbytes > DRIVER_MAX_ADDRESS - addr)
        return FAIL(ARGS, OVERFLOW, "addr overflow: name = '%s', addr = %" PRIuHADDR, file->name, addr);
    return 0;
}

/* Drops the bytes that are done from the front of the pieces. */
static void
pieces_advance(struct iovec **pieces, int *count, size_t nbytes)
{
    for (; *count && nbytes >= (*pieces)->iov_len; ++*pieces, --*count)
        nbytes -= (*pieces)->iov_len;
    if (*count) {
        (*pieces)->iov_base = (uint8_t *)(*pieces)->iov_base + nbytes;
        (*pieces)->iov_len -= nbytes;
    }
}

static int
read_pieces(const struct posix_file *file, haddr_t addr, struct iovec *pieces, int count)
{
    pieces_advance(&pieces, &count, 0);
    while (count) {
        ssize_t done = TEMP_FAILURE_RETRY(count == 1 ? pread(file->descriptor, pieces->iov_base,
                                                             MIN(pieces->iov_len, MAX_REQUEST_NBYTES), (off_t)addr)
                                                     : preadv(file->descriptor, pieces, count, (off_t)addr));
        if (done < 0)
            return FAIL_ERRNO(IO, READERROR, errno, "file read failed: name = '%s', offset = %" PRIuHADDR, file->name,
                              addr);
        pieces_advance(&pieces, &count, (size_t)done);
        addr += (haddr_t)done;
        if (!done)
            break;
    }
    for (int i = 0; i < count; i++)
        memset(pieces[i].iov_base, 0, pieces[i].iov_len);
    return 0;
}

static int
write_pieces(struct posix_file *file, haddr_t addr, struct iovec *pieces, int count)
{
    pieces_advance(&pieces, &count, 0);
    while (count) {
        ssize_t done = TEMP_FAILURE_RETRY(count == 1 ? pwrite(file->descriptor, pieces->iov_base,
                                                              MIN(pieces->iov_len, MAX_REQUEST_NBYTES), (off_t)addr)
                                                     : pwritev(file->descriptor, pieces, count, (off_t)addr));
        if (done <= 0)
            return FAIL_ERRNO(IO, WRITEERROR, done ? errno : EIO,
                              "file write failed: name = '%s', offset = %" PRIuHADDR, file->name, addr);
        pieces_advance(&pieces, &count, (size_t)done);
        addr += (haddr_t)done;
        /* Workers may be writing beside one another. */
        for (haddr_t eof = file->eof; eof < addr && !atomic_compare_exchange_weak(&file->eof, &eof, addr);)
            continue;
    }
    return 0;
}

int
posix_read(const struct posix_file *file, haddr_t addr, size_t nbytes, void *out)
{
    TRY(check_range(file, addr, nbytes));
    return read_pieces(file, addr, &(struct iovec){out, nbytes}, 1);
}

int
posix_write(struct posix_file *file, haddr_t addr, size_t nbytes, const void *bytes)
{
    TRY(check_range(file, addr, nbytes));
    return write_pieces(file, addr, &(struct iovec){(void *)bytes, nbytes}, 1);
}

int
posix_set_size(struct posix_file *file, haddr_t size)
{
    if (size != file->eof && TEMP_FAILURE_RETRY(ftruncate(file->descriptor, (off_t)size)) < 0)
        return FAIL_ERRNO(IO, SEEKERROR, errno, "unable to set the file's size: name = '%s'", file->name);
    file->eof = size;
    return 0;
}

static bool
lock_succeeds(const struct posix_file *file, int operation)
{
    return TEMP_FAILURE_RETRY(flock(file->descriptor, operation)) == 0 ||
           (file->ignores_disabled_locks && (errno == ENOSYS || errno == EOPNOTSUPP));
}

int
posix_lock(struct posix_file *file, bool exclusive)
{
    if (!lock_succeeds(file, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB))
        return FAIL_ERRNO(VFL, CANTLOCKFILE, errno, "unable to lock file");
    return 0;
}

int
posix_unlock(struct posix_file *file)
{
    return lock_succeeds(file, LOCK_UN) ? 0 : FAIL_ERRNO(VFL, CANTUNLOCKFILE, errno, "unable to unlock file");
}

herr_t
posix_delete(const char *name, hid_t fapl_id UNUSED)
{
    return unlink(name) < 0 ? FAIL_ERRNO(VFL, CANTDELETEFILE, errno, "unable to delete file: name = '%s'", name) : 0;
}

/* Takes the first extents, as long as they follow one another in the file, and returns how many. */
static int
pieces_from(const struct extent *extents, size_t count, struct iovec pieces[MAX_PIECES])
{
    int taken = 0;
    for (haddr_t next = extents->addr; (size_t)taken < MIN(count, MAX_PIECES) && extents[taken].addr == next; taken++) {
        pieces[taken] = (struct iovec){extents[taken].memory, extents[taken].nbytes};
        next += extents[taken].nbytes;
    }
    return taken;
}

int
posix_read_extents(const struct posix_file *file, haddr_t base, const struct extent *extents, size_t count)
{
    struct iovec pieces[MAX_PIECES];
    for (size_t i = 0; i < count;) {
        int taken = pieces_from(extents + i, count - i, pieces);
        TRY(read_pieces(file, base + extents[i].addr, pieces, taken));
        i += (size_t)taken;
    }
    return 0;
}

int
posix_write_extents(struct posix_file *file, haddr_t base, const struct extent *extents, size_t count)
{
    struct iovec pieces[MAX_PIECES];
    for (size_t i = 0; i < count;) {
        int taken = pieces_from(extents + i, count - i, pieces);
        TRY(write_pieces(file, base + extents[i].addr, pieces, taken));
        i += (size_t)taken;
    }
    return 0;
}
