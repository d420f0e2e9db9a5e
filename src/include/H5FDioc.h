/* The I/O concentrator driver is not part of this library; its ID is invalid. */
#ifndef H5FDioc_H
#define H5FDioc_H

#include "H5FDsubfiling.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_IOC      (H5I_INVALID_HID)
#define H5FD_IOC_NAME "ioc"

#ifdef __cplusplus
}
#endif

#endif
