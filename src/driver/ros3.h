/*
 * The read-only driver for S3 and other servers that answer requests for byte ranges over HTTP. It follows no
 * redirects, and gives up on a request that makes no progress.
 */
#ifndef DRIVER_ROS3_H
#define DRIVER_ROS3_H

#include "driver/driver.h"

#ifdef H5_HAVE_ROS3_VFD
struct ros3_settings {
    H5FD_ros3_fapl_t access;
    char token[H5FD_ROS3_MAX_SECRET_TOK_LEN + 1]; /* empty for none */
};

extern const H5FD_class_t ros3_class;
#endif

#endif
