/*
 * The attributes of an object, whether they are in its header (compact) or in a fractal heap (dense).
 *
 * An object is named by its header's address. Sharing, links to committed datatypes, creation order and the object's
 * times are all looked after here. Each change is whole or poisons the store; expected failures change nothing. Only
 * attribute_store_iterate and attribute_store_at settle.
 */
#ifndef FORMAT_ATTRIBUTE_STORE_H
#define FORMAT_ATTRIBUTE_STORE_H

#include "format/object_header.h"

/* Where an attribute's values were when it was found or inserted, so that using them next needs no second search. */
struct attribute_spot {
    const uint8_t *values;          /* NULL if it is not known */
    uint64_t stamp;                 /* the store's */
    struct object_header *modified; /* after an insertion, which leaves the values' block modified; otherwise NULL */
};

/* The values, or NULL if the spot is out of date. */
static inline const uint8_t *
attribute_spot_values(const struct container *container, const struct attribute_spot *spot)
{
    return spot->stamp == store_stamp(container->store) ? spot->values : NULL;
}

/* When read, everything in it is valid until the file changes or the store settles. */
struct stored_attribute {
    const char *name;
    H5T_cset_t cset;
    bool has_order;
    uint32_t order;
    /* A datatype and a dataspace message, of which only bytes, nbytes and the type's committed matter. */
    struct message type, space;
    const uint8_t *values; /* in the file's form; a writer may pass NULL for zeros */
    size_t values_nbytes;  /* the elements of the dataspace, times the size that the datatype message states */
    struct attribute_spot spot;
};

static inline H5A_info_t
stored_attribute_info(const struct stored_attribute *attribute)
{
    return (H5A_info_t){attribute->has_order, attribute->order, attribute->cset, attribute->values_nbytes};
}

/* 1, or 0 if there is none. out may be NULL. */
int attribute_store_find(struct container *container, haddr_t object, const char *name, struct stored_attribute *out);
/*
 * Sets has_order, order and spot. Fails if the name exists, or the attribute is too large for a version 1 header.
 * Nothing in the attribute may point into this file's blocks.
 */
int attribute_store_insert(struct container *container, haddr_t object, struct stored_attribute *attribute);
/* Replaces all the values, whose size must be the stored one. The spot may be NULL. */
int attribute_store_write(struct container *container, haddr_t object, const char *name,
                          const struct attribute_spot *spot, const void *values, size_t nbytes);
/* Both fail if there is no such attribute. Renaming keeps the creation order, and fails if the new name exists. */
int attribute_store_remove(struct container *container, haddr_t object, const char *name);
int attribute_store_rename(struct container *container, haddr_t object, const char *name, const char *new_name);

/* The attribute at a position; beyond the last is an error. */
int attribute_store_at(struct container *container, haddr_t object, H5_index_t index, H5_iter_order_t order,
                       hsize_t position, struct stored_attribute *out);
/* As link_store_iterate. The name stays valid throughout its visit. */
int attribute_store_iterate(struct container *container, haddr_t object, H5_index_t index, H5_iter_order_t order,
                            hsize_t *position, int (*visit)(void *data, const char *name, const H5A_info_t *info),
                            void *data);

int attribute_store_count(struct container *container, haddr_t object, hsize_t *out);
int attribute_store_nbytes(struct container *container, haddr_t object, H5_ih_info_t *out);

/* For object_header_delete: deletes dense storage with all that is in it. */
int attribute_store_delete(struct object_header *header);

#endif
