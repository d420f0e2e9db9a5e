/* What the calls that choose and configure a driver share. */
#ifndef API_DRIVERS_H
#define API_DRIVERS_H

#include "api/properties.h"
#include "driver/member.h"

/* Makes one of our own drivers the list's. */
int list_use_driver(hid_t fapl_id, const H5FD_class_t *class, const void *settings);
/* The driver's settings in the list, or the defaults if it has none. NULL, with an error, for another driver. */
const void *list_driver_settings(hid_t fapl_id, const H5FD_class_t *class, const void *defaults);

#endif
