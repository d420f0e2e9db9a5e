/* What the drivers share that keep settings, or that pass their work on to member files. */
#ifndef DRIVER_MEMBER_H
#define DRIVER_MEMBER_H

#include "driver/driver.h"
#include "plist/fapl.h"

/* What a driver that holds one plain address space has in common with sec2. */
#define FEATURES_PLAIN                                                                     \
    (H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_ACCUMULATE_METADATA | H5FD_FEAT_DATA_SIEVE | \
     H5FD_FEAT_AGGREGATE_SMALLDATA)

/* The driver's info in the access list with which a file is opened; NULL if the driver was chosen by name. */
static inline const void *
driver_settings(hid_t fapl_id)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    return fapl ? fapl->driver.info : NULL;
}

/* A new list with the model's settings but the sec2 driver. */
hid_t sec2_list_like(const struct fapl *model, enum id_holder holder);
/* A copy of a member's access list. H5P_DEFAULT stands for sec2, since the default driver may be the caller. */
hid_t member_list_copy(hid_t fapl_id, enum id_holder holder);

/* The driver's feature flags for the file, or with NULL for any file. */
int driver_query(const H5FD_class_t *class, const H5FD_t *file, unsigned long *out);

/* Puts the insertion before the name's extension, which is ".h5" if that occurs, or else starts at the last dot. */
char *name_insert_before_extension(const char *name, const char *insertion);

#endif
