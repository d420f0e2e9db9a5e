/*
 * Datasets: making, opening, resizing and describing them. Their values are the business of transfer/.
 * A change of extent reaches the header at once, so closing has only cached chunks to write.
 */
#ifndef OBJECT_DATASET_H
#define OBJECT_DATASET_H

#include "object/datatype.h"
#include "plist/dapl.h"
#include "transfer/storage.h"

/* What all handles of one open dataset share. The first handle's access list decides its settings. */
struct dataset {
    struct object object;
    struct virtual *virtual; /* NULL unless the layout is virtual */
    haddr_t committed_type;  /* the header of its datatype, or HADDR_UNDEF */
    haddr_t name_heap;       /* of its external files, or HADDR_UNDEF */
    struct chunk_cache_settings chunk_cache;
    struct append_flush *append_flush; /* NULL for none */
    char *virtual_prefix;              /* may be NULL */
    struct chunk_list *chunk_list;     /* see object/dataset_chunks.h */
    struct storage storage;
};

static inline struct dataset *
dataset_of(const struct handle *handle)
{
    return (struct dataset *)handle->object;
}

static inline struct stored_type
dataset_stored_type(const struct dataset *dataset)
{
    return (struct stored_type){dataset->storage.type, dataset->committed_type};
}

struct dataset_request {
    hid_t type_id, space_id, lcpl_id, dcpl_id, dapl_id;
};

/* A NULL path makes it without a name. A failure leaves the file as it was. */
struct handle *dataset_create(const struct location *from, const char *path, const struct dataset_request *request);
struct handle *dataset_open(const struct location *from, const char *path, hid_t dapl_id);
int dataset_set_extent(struct dataset *dataset, const hsize_t *dims);

/* New IDs for the application. */
hid_t dataset_space(struct dataset *dataset);
hid_t dataset_creation_list(struct dataset *dataset);
hid_t dataset_access_list(const struct dataset *dataset);

/* The memory that the variable-length values of a selection would take, if they were read as that type. */
int dataset_vlen_nbytes(struct dataset *dataset, const struct type *memory_type, const struct space *selection,
                        hsize_t *out);

#endif
