/* References of the forms before 1.12, which mean something only together with their file, and the file's part in new
 * ones. */
#ifndef OBJECT_REFERENCE_H
#define OBJECT_REFERENCE_H

#include "object/object.h"
#include "space/space.h"

/* Writes an hobj_ref_t, or with a selection an hdset_reg_ref_t, for the object that has this token. */
int old_reference_create(struct file *file, const H5O_token_t *token, const struct space *selection, void *out);
/* The object of an H5R_OBJECT1 or H5R_DATASET_REGION1 reference. A null reference is an error. */
int old_reference_token(struct file *file, H5R_type_t type, const void *reference, H5O_token_t *out);
/* Stores the dataset's address and the encoded selection, and writes their ID. It does not end the change. */
int old_reference_store_region(struct file *file, const struct encoder *blob, void *out);
/* The dataset and the encoded selection of a region reference, valid until the heap changes or the store settles. */
int old_reference_view(struct file *file, const void *reference, haddr_t *addr, struct cursor *selection);
/* The extent of the dataset that a region reference points to, with the region selected. */
struct space *old_reference_region(struct file *file, const void *reference);

/* Fills in what conversion needs from a file. */
void reference_describe_file(struct shared_file *shared, struct type_file *out);

#endif
