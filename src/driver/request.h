/*
 * Vector and selection requests, as programs and stacked drivers make them.
 *
 * Each goes to the driver in the richest form that both the caller allows and the driver takes. In their arrays a
 * size of 0, a type of H5FD_MEM_NOLIST or a selection's NULL buffer means that the last value holds for all the rest.
 */
#ifndef DRIVER_REQUEST_H
#define DRIVER_REQUEST_H

#include "driver/driver.h"

enum request_form {
    REQUEST_SCALAR,
    REQUEST_VECTOR,
    REQUEST_SELECTION
};

struct vector_request {
    bool is_write;
    uint32_t count;
    H5FD_mem_t *types;
    haddr_t *addrs;
    size_t *sizes;
    void **buffers;
};

struct selection_request {
    bool is_write;
    H5FD_mem_t type;
    uint32_t count;
    hid_t *memory_space_ids, *file_space_ids;
    haddr_t *offsets;
    size_t *element_sizes;
    void **buffers;
};

/* These check everything, the end address included, before the first byte moves. A scalar request has one piece. */
int request_scalar(H5FD_t *file, const struct vector_request *request);
int request_vector(H5FD_t *file, hid_t dxpl_id, const struct vector_request *request, enum request_form richest);
int request_selection(H5FD_t *file, hid_t dxpl_id, const struct selection_request *request, enum request_form richest);

#endif
