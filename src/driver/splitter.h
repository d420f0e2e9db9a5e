/*
 * The splitter driver: reads come from one file, and every change goes to a second file as well. The second file is
 * never read.
 */
#ifndef DRIVER_SPLITTER_H
#define DRIVER_SPLITTER_H

#include "driver/driver.h"

/* Its settings are an H5FD_splitter_vfd_config_t. */
extern const H5FD_class_t splitter_class;
/* For a driver that is chosen by name. */
extern const H5FD_splitter_vfd_config_t splitter_defaults;

#endif
