/*
 * What an H5R_ref_t holds in memory, and its encoding in a file. All zeros is the null reference.
 *
 * A reference owns its names and its region, and holds one application reference to location_id, a file.
 */
#ifndef TYPE_REFERENCE_H
#define TYPE_REFERENCE_H

#include "base/encoder.h"
#include "base/id.h"

struct __attribute__((may_alias)) reference {
    H5O_token_t token;
    hid_t location_id;    /* 0 while the file of an external reference has not been opened */
    char *file_name;      /* only if the object is in another file than the one the reference was read from */
    char *attribute_name; /* H5R_ATTR */
    /* H5R_DATASET_REGION2: the selection as the format encodes it (kind, version, ...), without an extent. */
    uint8_t *region;
    uint32_t region_nbytes;
    uint8_t region_rank; /* of the dataset */
    uint8_t token_nbytes;
    int8_t kind; /* H5R_OBJECT2, H5R_DATASET_REGION2 or H5R_ATTR; an old reference is read as one of these */
};

_Static_assert(sizeof(struct reference) <= sizeof(H5R_ref_t), "a reference fits the public type");

static inline struct reference *
reference_of(const H5R_ref_t *public_reference)
{
    return (struct reference *)public_reference;
}

static inline bool
reference_is_null(const struct reference *reference)
{
    return reference->kind == 0;
}

/* Takes a new application reference to the file, and gives up the one held before. */
int reference_set_location(struct reference *reference, hid_t file_id);
/* *out is overwritten, and is null after a failure. */
int reference_copy(const struct reference *reference, struct reference *out);
bool reference_equal(const struct reference *a, const struct reference *b);
/* Frees what the reference holds and leaves it null. Fails only if its file fails to close. */
int reference_clear(struct reference *reference);

/*
 * The encoding: kind, flags, token, then file name, region or attribute name as they apply. file_name is NULL for an
 * object in the file that will hold the bytes. The decoder leaves location_id 0.
 */
int reference_encode(const struct reference *reference, const char *file_name, struct encoder *out);
int reference_decode(struct cursor *in, struct reference *out);

#endif
