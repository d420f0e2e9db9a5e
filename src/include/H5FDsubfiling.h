/* The subfiling driver is not part of this library; its ID is invalid. */
#ifndef H5FDsubfiling_H
#define H5FDsubfiling_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_SUBFILING      (H5I_INVALID_HID)
#define H5FD_SUBFILING_NAME "subfiling"

#ifdef __cplusplus
}
#endif

#endif
