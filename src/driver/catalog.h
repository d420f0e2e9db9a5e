/*
 * Finding a driver by name or value: among the registered ones, then our own, then the plugins. Our own are registered
 * on first use, so a program pays only for those that it names.
 */
#ifndef DRIVER_CATALOG_H
#define DRIVER_CATALOG_H

#include "driver/driver.h"

/* By name or, if that is NULL, by value. The ID is borrowed, and lasts until the library closes. */
hid_t driver_load(const char *name, H5FD_class_value_t value);

/* Makes the driver that HDF5_DRIVER names, or else sec2, the default, with HDF5_DRIVER_CONFIG as its configuration. */
int driver_choose_default(void);

#endif
