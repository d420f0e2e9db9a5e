/* A rank's part in a collective transfer when it has nothing that a connector could be called with. */
#ifndef VOL_NATIVE_TRANSFER_H
#define VOL_NATIVE_TRANSFER_H

#include "base/base.h"

/*
 * For a call without datasets, or one whose arguments have been refused, with the error pushed. The datasets, any of
 * which may be NULL, only say which files are meant. Under a collective list the other ranks get the error too.
 */
int native_transfer_abstain(bool is_write, size_t count, void *const datasets[], hid_t dxpl_id, bool is_refused);

#endif
