/*
 * Converting elements from one datatype to another. A conversion is found once and cached, and takes packed elements of
 * any alignment.
 */
#ifndef TYPE_CONVERSION_H
#define TYPE_CONVERSION_H

#include "type/type.h"

/* The blobs of another connector's file: only it knows a null ID, and it must be told a blob's size. */
struct foreign_blobs {
    int (*get)(void *blobs, const uint8_t *id, size_t nbytes, struct buffer *out);
    int (*is_null)(void *blobs, const uint8_t *id);
    int (*set_null)(void *blobs, uint8_t *id);
};

/* What conversion needs from the file in which one side's elements live. A blob ID is an address and 4 bytes. */
struct type_file {
    void *blobs;
    int (*blob_put)(void *blobs, const void *bytes, size_t nbytes, uint8_t *id);
    /* Replaces the buffer's contents. */
    int (*blob_get)(void *blobs, const uint8_t *id, struct buffer *out);
    int (*blob_discard)(void *blobs, const uint8_t *id);
    /* Needed for H5T_STD_REF alone. */
    void *file;
    /* An ID of the file with one more library reference, which the caller releases. */
    hid_t (*file_id)(void *file);
    /* 1 if the ID belongs to this same file, 0 if not, or -1. */
    int (*is_same_file)(void *file, hid_t location_id);
    /* The rank of the dataset at that address, or -1; for an old region reference that is read as a new one. */
    int (*dataset_rank)(void *file, haddr_t address);
    const struct foreign_blobs *foreign; /* NULL for a native file; otherwise blob_get is unused */
};

/* Zero means none, or the default, in every field. */
struct conversion_context {
    const struct type_file *source_file, *target_file;
    H5T_conv_except_func_t on_exception;
    void *exception_data;
    H5MM_allocate_t allocate; /* for variable-length values in memory */
    void *allocate_data;
    H5MM_free_t free;
    void *free_data;
    hid_t dxpl_id; /* lent to a program's own converters */
};

struct conversion {
    size_t source_nbytes, target_nbytes;
    bool is_identity;      /* copying the bytes is all there is to do */
    bool needs_background; /* the target's old elements matter: members that are kept, blobs that are discarded */
    /* Only the gaps between members need the background, so in a file zeros will do for it. */
    bool background_is_padding;
    /* Without an exception callback it runs no foreign code and touches no file, so a worker may run it. */
    bool is_pure;
};

/* If so the conversion is an identity, whatever converters a program has registered, and need not be looked for. */
static inline bool
conversion_is_needless(const struct type *source, const struct type *target)
{
    return !source->has_forms && (source == target || type_equal(source, target));
}

/* Cached, and cheap when repeated. The caller gets a reference; NULL if there is no way between the types. */
struct conversion *conversion_find(const struct type *source, const struct type *target);
/* Accepts NULL. */
void conversion_drop(struct conversion *conversion);

/*
 * Converts packed elements of any alignment into separate memory. With needs_background the target must hold its
 * old elements, or zeros; otherwise every byte of it is written.
 */
int conversion_run(const struct conversion *conversion, const struct conversion_context *context, const void *source,
                   void *target, size_t count);

/* As H5Tconvert: the elements start, and end, packed at the start of one buffer. background may be NULL for zeros. */
int conversion_run_in_place(const struct conversion *conversion, const struct conversion_context *context,
                            void *elements, void *background, size_t count);

#endif
