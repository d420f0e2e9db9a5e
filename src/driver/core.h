/*
 * The core driver: a file in memory, which may start from an image or a file on disk and may be saved to one. It tracks
 * the pages that change, and a flush writes only those.
 */
#ifndef DRIVER_CORE_H
#define DRIVER_CORE_H

#include "driver/driver.h"

struct core_settings {
    size_t increment;
    size_t page_nbytes;
    size_t has_backing_store, tracks_writes; /* wide, because lists compare these bytes */
};

extern const H5FD_class_t core_class;
/* For a driver that is chosen by name. */
extern const struct core_settings core_defaults;

#endif
