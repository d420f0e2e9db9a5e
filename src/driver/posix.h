/*
 * A file behind a descriptor, for the drivers that have one. A read or write moves all its bytes or fails: every call
 * retries when it is interrupted or cut short, and its errors carry the name and errno. Bytes past the end are zero.
 */
#ifndef DRIVER_POSIX_H
#define DRIVER_POSIX_H

#include <stdatomic.h>
#include <sys/types.h>

#include "driver/driver.h"

struct posix_file {
    int descriptor;
    char *name;
    dev_t device;
    ino_t inode;
    _Atomic haddr_t eof;
    bool ignores_disabled_locks;
};

/* flags are ACCESS_*; extra_flags are added to those of open(2). */
int posix_open(struct posix_file *file, const char *name, unsigned flags, int extra_flags, hid_t fapl_id);
int posix_close(struct posix_file *file);
int posix_compare(const struct posix_file *a, const struct posix_file *b);
int posix_read(const struct posix_file *file, haddr_t addr, size_t nbytes, void *out);
int posix_write(struct posix_file *file, haddr_t addr, size_t nbytes, const void *bytes);
/* Extents that follow one another in the file share a system call. */
int posix_read_extents(const struct posix_file *file, haddr_t base, const struct extent *extents, size_t count);
int posix_write_extents(struct posix_file *file, haddr_t base, const struct extent *extents, size_t count);
int posix_set_size(struct posix_file *file, haddr_t size);
int posix_lock(struct posix_file *file, bool exclusive);
int posix_unlock(struct posix_file *file);
/* Fits H5FD_class_t's del. */
herr_t posix_delete(const char *name, hid_t fapl_id);

/* What the access list and HDF5_USE_FILE_LOCKING, which overrides it, say together. */
struct locking {
    bool is_used, ignores_disabled;
};

struct locking locking_from_list(hid_t fapl_id);

#endif
