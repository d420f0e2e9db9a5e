/* The stdio driver. Its files are sec2's; what sets it apart is that its handle is a C stream. */
#ifndef DRIVER_STREAM_H
#define DRIVER_STREAM_H

#include "driver/driver.h"

extern const H5FD_class_t stream_class;

#endif
