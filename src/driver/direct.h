/*
 * The direct driver, which bypasses the page cache and so reads and writes whole, aligned blocks. Callers need not
 * align anything: other requests go through a buffer.
 */
#ifndef DRIVER_DIRECT_H
#define DRIVER_DIRECT_H

#include "driver/driver.h"

#ifdef H5_HAVE_DIRECT
struct direct_settings {
    size_t memory_alignment, block_nbytes;
    size_t buffer_nbytes; /* a multiple of the block size */
};

extern const H5FD_class_t direct_class;
extern const struct direct_settings direct_defaults;
#endif

#endif
