/*
 * The family driver: one address space cut into numbered member files of one size. A request may cross members. Only
 * the first member is locked, and unsafe name formats are refused.
 */
#ifndef DRIVER_FAMILY_H
#define DRIVER_FAMILY_H

#include "driver/driver.h"

struct family_settings {
    hsize_t member_nbytes; /* 0 to take an existing family's */
    hid_t member_fapl_id;
};

extern const H5FD_class_t family_class;
/* For a driver that is chosen by name. */
extern const struct family_settings family_defaults;

#endif
