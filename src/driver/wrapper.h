/* The callbacks that pass a request on unchanged, for drivers that add something to one inner file. */
#ifndef DRIVER_WRAPPER_H
#define DRIVER_WRAPPER_H

#include "driver/member.h"
#include "driver/posix.h"

/* The start of such a driver's file. */
struct wrapper {
    H5FD_t head;
    H5FD_t *inner;
};

static inline H5FD_t *
wrapped(const H5FD_t *head)
{
    return ((const struct wrapper *)head)->inner;
}

/* Allocates that many zeroed bytes, and opens the inner file with sec2 and the list's other settings. */
void *wrapper_open_sec2(size_t nbytes, const char *name, unsigned flags, hid_t fapl_id);
/* Of an inner sec2 file. */
int wrapper_descriptor(const H5FD_t *head);

/* Also frees the wrapper. */
herr_t wrapper_close(H5FD_t *head);
int wrapper_compare(const H5FD_t *a, const H5FD_t *b);
haddr_t wrapper_get_eoa(const H5FD_t *head, H5FD_mem_t type);
herr_t wrapper_set_eoa(H5FD_t *head, H5FD_mem_t type, haddr_t addr);
haddr_t wrapper_get_eof(const H5FD_t *head, H5FD_mem_t type);
herr_t wrapper_get_handle(H5FD_t *head, hid_t fapl_id, void **out);
herr_t wrapper_read(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t nbytes, void *out);
herr_t wrapper_write(H5FD_t *head, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t nbytes, const void *bytes);
herr_t wrapper_truncate(H5FD_t *head, hid_t dxpl_id, hbool_t closing);
herr_t wrapper_lock(H5FD_t *head, hbool_t exclusive);
herr_t wrapper_unlock(H5FD_t *head);
/* Says that the file is as sec2 would write it. */
herr_t wrapper_query_plain(const H5FD_t *head, unsigned long *flags);

/* The members of a class that no wrapper around sec2 changes. */
#define WRAPPER_CLASS                                                                                                  \
    .version = H5FD_CLASS_VERSION, .maxaddr = DRIVER_MAX_ADDRESS, .fc_degree = H5F_CLOSE_WEAK, .cmp = wrapper_compare, \
    .get_eoa = wrapper_get_eoa, .get_eof = wrapper_get_eof, .lock = wrapper_lock, .unlock = wrapper_unlock,            \
    .del = posix_delete, .fl_map = H5FD_FLMAP_DICHOTOMY

#endif
