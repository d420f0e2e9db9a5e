/*
 * The default driver, and the POSIX calls that it shares with the other drivers on file descriptors. A read or write
 * moves all its bytes or fails, and what lies past the end of the file reads as zeros.
 */
#ifndef DRIVER_SEC2_H
#define DRIVER_SEC2_H

#include <stdatomic.h>
#include <sys/types.h>

#include "driver/driver.h"

extern const H5FD_class_t sec2_class;
extern const struct driver_extras sec2_extras;

/*
 * A mark that a process is alive and has the file open, which unlike a lock keeps nobody out. It ends when the file is
 * closed or the process dies. Both say false for any other driver than sec2, and where the system has no such marks.
 */
bool sec2_claim(H5FD_t *file);
bool sec2_is_unclaimed(H5FD_t *file);

/* Every call retries when it is interrupted or cut short, and its errors carry the name and errno. */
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
/* Bytes past the end of the file are zero. */
int posix_read(const struct posix_file *file, haddr_t addr, size_t nbytes, void *out);
int posix_write(struct posix_file *file, haddr_t addr, size_t nbytes, const void *bytes);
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
