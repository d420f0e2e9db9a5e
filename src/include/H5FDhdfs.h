/* The HDFS driver is not part of this library; its ID is invalid. */
#ifndef H5FDhdfs_H
#define H5FDhdfs_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_HDFS       (H5I_INVALID_HID)
#define H5FD_HDFS_VALUE H5_VFD_INVALID

#ifdef __cplusplus
}
#endif

#endif
