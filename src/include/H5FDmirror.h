/* The mirror driver is not part of this library; its ID is invalid. */
#ifndef H5FDmirror_H
#define H5FDmirror_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_MIRROR (H5I_INAVLID_HID)

#ifdef __cplusplus
}
#endif

#endif
