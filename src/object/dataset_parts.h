/* What the files that implement datasets share. */
#ifndef OBJECT_DATASET_PARTS_H
#define OBJECT_DATASET_PARTS_H

#include "object/dataset.h"
#include "object/file.h"
#include "plist/dcpl.h"

/* An empty dataset that is in no file yet. */
struct dataset *dataset_allocate(struct file *file);
/* As the header describes it, with its storage not opened and no access settings. */
struct dataset *dataset_read(struct file *file, haddr_t addr);
/* Frees memory only. Accepts NULL. */
void dataset_destroy(struct dataset *dataset);

static inline void
dataset_destroy_indirect(struct dataset **dataset)
{
    dataset_destroy(*dataset);
}

#define AUTO_DATASET __attribute__((cleanup(dataset_destroy_indirect)))

/*
 * Stores the dataset's description in a new header and sets storage.header. The mappings are those of a virtual layout.
 * A failure leaves nothing behind.
 */
int dataset_write_header(struct dataset *dataset, const struct ocpl *settings, const struct virtual_mappings *mappings,
                         bool is_minimal);
/* Rewrites the fill value in a stored header. */
int dataset_write_fill(struct dataset *dataset);
/* Frees the heap of external names and the block of virtual mappings. */
int dataset_delete_descriptions(struct dataset *dataset);

/* A number that leaves most of its bits unused looks like damage, unless a checksum or the access list vouches for it.
 */
int dataset_check_precision(const struct dataset *dataset, const struct file *file);

/* Takes the settings of an access list, after the layout and extent are known. */
int dataset_apply_access(struct dataset *dataset, const struct file *file, hid_t dapl_id);
/* Fails if the list would put the external files of an open dataset elsewhere. */
int dataset_check_access(const struct dataset *dataset, const struct file *file, hid_t dapl_id);

/* Converts one element into zeroed memory. At most one of the two types is in the dataset's file form. */
int dataset_convert_value(const struct dataset *dataset, const struct type *from, const void *value,
                          const struct type *to, void *out);

int dataset_copy_header(struct copy *copy, const struct location *source, struct file *target, haddr_t *addr);
int dataset_copy_contents(struct copy *copy, const struct location *source, const struct location *target);

#endif
