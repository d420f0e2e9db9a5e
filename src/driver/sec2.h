/*
 * The default driver: one POSIX file, with no buffer of its own. It has the extras that the journal needs, so its files
 * survive a death during a flush.
 */
#ifndef DRIVER_SEC2_H
#define DRIVER_SEC2_H

#include "driver/driver.h"

extern const H5FD_class_t sec2_class;
extern const struct driver_extras sec2_extras;

/*
 * A mark that a process is alive and has the file open, which unlike a lock keeps nobody out. It ends when the file is
 * closed or the process dies. Both say false for any other driver than sec2, and where the system has no such marks.
 */
bool sec2_claim(H5FD_t *file);
bool sec2_is_unclaimed(H5FD_t *file);

#endif
