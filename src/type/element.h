/*
 * Walking the variable-length values and references inside packed elements. Counts that come from a file are checked
 * against their blob before they are used.
 */
#ifndef TYPE_ELEMENT_H
#define TYPE_ELEMENT_H

#include "type/conversion.h"

/*
 * Calls visit for each variable-length value and reference of any kind that lies directly in the elements, through
 * compounds and arrays, in either form. It does not look inside sequences. Stops at the first failure.
 */
int type_visit_parts(const struct type *type, void *elements, size_t count,
                     int (*visit)(void *data, const struct type *part, uint8_t *bytes), void *data);

/* Frees what elements in the memory form point to, with the context's free function, and empties them. */
int type_reclaim(const struct type *type, const struct conversion_context *context, void *elements, size_t count);

/* Discards the blobs, nested ones too, that elements in the file form point to, if the file has a way. */
int type_discard_blobs(const struct type *type, const struct type_file *file, void *elements, size_t count);

/* Pushes the error for elements in the file form that come without their file, and yields -1. */
int type_file_missing(void) __attribute__((cold));

/* Reads a blob that should have that size. */
static inline int
blob_read(const struct type_file *file, const uint8_t *id, size_t nbytes, struct buffer *out)
{
    return UNLIKELY(file->foreign) ? file->foreign->get(file->blobs, id, nbytes, out)
                                   : file->blob_get(file->blobs, id, out);
}

/* Makes null an ID that is all zeros. */
static inline int
blob_set_null(const struct type_file *file, uint8_t *id)
{
    return UNLIKELY(file->foreign) ? file->foreign->set_null(file->blobs, id) : 0;
}

/* One variable-length element in the file form is a count of four bytes and a blob ID. Returns 1, 0 or -1. */
static inline int
sequence_is_null(const struct type *type, const struct type_file *file, const uint8_t *element)
{
    if (UNLIKELY(file && file->foreign))
        return file->foreign->is_null(file->blobs, element + 4);
    return load_uint(element + 4, type->address_nbytes) == 0;
}

static inline size_t
sequence_item_nbytes(const struct type *type)
{
    return type->is_string ? 1 : type->base->nbytes;
}

/* Reads such an element's items, if it has any, and checks that the blob holds as many as it claims. Returns
 * as sequence_is_null does. */
static inline __attribute__((always_inline)) int
sequence_read(const struct type *type, const struct type_file *file, const uint8_t *element, struct buffer *items,
              size_t *count)
{
    const int is_null = sequence_is_null(type, file, element);
    *count = is_null ? 0 : load_uint(element, 4);
    if (!*count)
        return is_null;
    if (UNLIKELY(!file))
        return type_file_missing();
    size_t nbytes;
    if (multiply_overflows(*count, sequence_item_nbytes(type), &nbytes))
        nbytes = SIZE_MAX;
    TRY(blob_read(file, element + 4, nbytes, items));
    if (nbytes > items->nbytes)
        return FAIL(DATATYPE, BADVALUE, "a variable-length value claims %zu items but has %zu bytes", *count,
                    items->nbytes);
    return 0;
}

void sequence_free(const struct conversion_context *context, void *memory);

/* A new reference in the file form: kind and flags, then either the rest of it or a length and a blob ID. */
enum {
    REFERENCE_HEADER_NBYTES = 2,
    REFERENCE_BLOB_ID_OFFSET = 6
};

static inline bool
reference_has_blob(const uint8_t *element)
{
    return element[0] && (element[0] != H5R_OBJECT2 || element[1]);
}

#endif
