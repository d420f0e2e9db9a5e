/*
 * Virtual datasets: their values are those of other datasets, found through a list of mappings.
 * Sources are opened when they are first needed. One that does not exist reads as the fill value.
 */
#ifndef OBJECT_VIRTUAL_H
#define OBJECT_VIRTUAL_H

#include "object/dataset.h"
#include "transfer/transfer.h"

/* Independent. The entry's storage is the virtual dataset's, and its selections have not been checked. */
int virtual_transfer(struct dataset *dataset, enum transfer_direction direction, const struct transfer_entry *entry,
                     hid_t dxpl_id);

#endif
