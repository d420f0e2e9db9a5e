/* The log driver: sec2 with a text report of each request. Reads and writes carry their address, so it never seeks. */
#ifndef DRIVER_LOG_H
#define DRIVER_LOG_H

#include "driver/driver.h"

struct log_settings {
    char *file_name; /* NULL for the standard error stream */
    unsigned long long flags;
};

extern const H5FD_class_t log_class;

#endif
