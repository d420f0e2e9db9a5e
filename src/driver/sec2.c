#include "driver/sec2.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "driver/posix.h"
#include "driver/reservation.h"

struct sec2_file {
    H5FD_t head;
    struct posix_file posix;
    struct reservation reservation;
    haddr_t eoa;
    bool has_unsynced_name;
};

static struct posix_file *
posix_of(const H5FD_t *file)
{
    return &((struct sec2_file *)file)->posix;
}

static H5FD_t *
sec2_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address)
{
    if (max_address == 0 || max_address > DRIVER_MAX_ADDRESS)
        return FAIL_NULL(ARGS, BADRANGE, "bogus maxaddr");
    AUTO_FREE struct sec2_file *file = memory_zeroed(1, sizeof *file);
    if (!file || posix_open(&file->posix, name, flags, 0, fapl_id) != 0)
        return NULL;
    file->reservation = reservation_on(flags & ACCESS_WRITE ? file->posix.descriptor : -1);
    file->has_unsynced_name = flags & ACCESS_CREATE;
    return &TAKE(file)->head;
}

static herr_t
sec2_close(H5FD_t *file)
{
    int status = posix_close(posix_of(file));
    free(file);
    return status;
}

static int
sec2_compare(const H5FD_t *a, const H5FD_t *b)
{
    return posix_compare(posix_of(a), posix_of(b));
}

static herr_t
sec2_query(const H5FD_t *file UNUSED, unsigned long *features)
{
    if (features)
        *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA | H5FD_FEAT_DATA_SIEVE |
                    H5FD_FEAT_AGGREGATE_SMALLDATA | H5FD_FEAT_POSIX_COMPAT_HANDLE | H5FD_FEAT_SUPPORTS_SWMR_IO |
                    H5FD_FEAT_DEFAULT_VFD_COMPATIBLE;
    return 0;
}

static haddr_t
sec2_get_eoa(const H5FD_t *file, H5FD_mem_t type UNUSED)
{
    return ((const struct sec2_file *)file)->eoa;
}

static herr_t
sec2_set_eoa(H5FD_t *file, H5FD_mem_t type UNUSED, haddr_t addr)
{
    ((struct sec2_file *)file)->eoa = addr;
    return 0;
}

static haddr_t
sec2_get_eof(const H5FD_t *file, H5FD_mem_t type UNUSED)
{
    return posix_of(file)->eof;
}

static herr_t
sec2_get_handle(H5FD_t *file, hid_t fapl_id UNUSED, void **out)
{
    *out = &posix_of(file)->descriptor;
    return 0;
}

static herr_t
sec2_read(H5FD_t *file, H5FD_mem_t type UNUSED, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, void *out)
{
    return posix_read(posix_of(file), addr, nbytes, out);
}

static herr_t
sec2_write(H5FD_t *file, H5FD_mem_t type UNUSED, hid_t dxpl_id UNUSED, haddr_t addr, size_t nbytes, const void *bytes)
{
    return posix_write(posix_of(file), addr, nbytes, bytes);
}

static int
sec2_set_size(H5FD_t *file, haddr_t size)
{
    return posix_set_size(posix_of(file), size);
}

static herr_t
sec2_truncate(H5FD_t *file, hid_t dxpl_id UNUSED, hbool_t closing UNUSED)
{
    return sec2_set_size(file, sec2_get_eoa(file, H5FD_MEM_DEFAULT));
}

static herr_t
sec2_lock(H5FD_t *file, hbool_t exclusive)
{
    return posix_lock(posix_of(file), exclusive);
}

static herr_t
sec2_unlock(H5FD_t *file)
{
    return posix_unlock(posix_of(file));
}

const H5FD_class_t sec2_class = {
    .version = H5FD_CLASS_VERSION,
    .value = H5_VFD_SEC2,
    .name = "sec2",
    .maxaddr = DRIVER_MAX_ADDRESS,
    .fc_degree = H5F_CLOSE_WEAK,
    .open = sec2_open,
    .close = sec2_close,
    .cmp = sec2_compare,
    .query = sec2_query,
    .get_eoa = sec2_get_eoa,
    .set_eoa = sec2_set_eoa,
    .get_eof = sec2_get_eof,
    .get_handle = sec2_get_handle,
    .read = sec2_read,
    .write = sec2_write,
    .truncate = sec2_truncate,
    .lock = sec2_lock,
    .unlock = sec2_unlock,
    .del = posix_delete,
    .fl_map = H5FD_FLMAP_DICHOTOMY,
};

static int
sec2_read_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective UNUSED)
{
    return posix_read_extents(posix_of(file), base, extents, count);
}

static void
sec2_reserve(H5FD_t *file, haddr_t addr, size_t nbytes)
{
    reservation_add(&((struct sec2_file *)file)->reservation, addr, nbytes);
}

static int
sec2_write_extents(H5FD_t *file, haddr_t base, const struct extent *extents, size_t count, bool collective UNUSED)
{
    reservation_add_extents(&((struct sec2_file *)file)->reservation, base, extents, count);
    return posix_write_extents(posix_of(file), base, extents, count);
}

static int
sec2_get_size(H5FD_t *file, haddr_t *out)
{
    struct posix_file *posix = posix_of(file);
    struct stat status;
    if (fstat(posix->descriptor, &status) < 0)
        return FAIL_ERRNO(FILE, BADFILE, errno, "unable to get the file's size: name = '%s'", posix->name);
    *out = (haddr_t)status.st_size;
    posix->eof = *out;
    return 0;
}

/* Not every file system can sync a directory, and those that cannot have no need to. */
static void
sync_directory_of(const char *name)
{
    AUTO_FREE char *copy = strdup(name);
    int descriptor = copy ? open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static int
sec2_sync(H5FD_t *public)
{
    struct sec2_file *file = (struct sec2_file *)public;
    if (TEMP_FAILURE_RETRY(fdatasync(file->posix.descriptor)) < 0)
        return FAIL_ERRNO(IO, WRITEERROR, errno, "file sync failed: name = '%s'", file->posix.name);
    if (file->has_unsynced_name)
        sync_directory_of(file->posix.name);
    file->has_unsynced_name = false;
    return 0;
}

const struct driver_extras sec2_extras = {
    .read = sec2_read_extents,
    .write = sec2_write_extents,
    .reserve = sec2_reserve,
    .get_size = sec2_get_size,
    .set_size = sec2_set_size,
    .sync = sec2_sync,
};

/* A claim is a read lock on a byte that no file has, of the kind that belongs to the open file and ignores flock. */
static bool
claim_request(H5FD_t *file, int command, struct flock *lock)
{
    lock->l_start = (off_t)DRIVER_MAX_ADDRESS - 1;
    lock->l_len = 1;
    return driver_extras(file) == &sec2_extras && fcntl(posix_of(file)->descriptor, command, lock) == 0;
}

bool
sec2_claim(H5FD_t *file)
{
    return claim_request(file, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK});
}

bool
sec2_is_unclaimed(H5FD_t *file)
{
    struct flock lock = {.l_type = F_WRLCK};
    return claim_request(file, F_OFD_GETLK, &lock) && lock.l_type == F_UNLCK;
}
