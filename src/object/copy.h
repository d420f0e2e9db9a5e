/*
 * H5Ocopy, within a file and between files, and what a kind of object needs to copy itself. An object that is reached
 * twice is copied once, and a copy that fails leaves the target as it was.
 */
#ifndef OBJECT_COPY_H
#define OBJECT_COPY_H

#include "object/datatype.h"

int copy_object(const struct location *source, const char *source_path, const struct location *target,
                const char *target_path, hid_t ocpypl_id, hid_t lcpl_id);

/* The target file's form of a type. A committed one is copied or merged. */
int copy_type(struct copy *copy, struct file *source, const struct stored_type *type, struct stored_type *out);

/* Whether elements of the type hold blobs or references. If not, copying their bytes is all there is to do. */
bool copy_must_translate(const struct type *type);

/* Turns packed elements of the source file into separate ones of the target file, whose type is from copy_type. */
int copy_elements(struct copy *copy, struct file *source, const struct type *source_type, const void *elements,
                  const struct type *target_type, void *out, size_t count);

/* The address of an object's copy, which is begun if there is none yet; for a reference to it. */
int copy_referent(struct copy *copy, struct file *source, haddr_t addr, haddr_t *out);
/* For group_kind. */
int copy_links(struct copy *copy, const struct location *source, const struct location *target);
struct file *copy_target(const struct copy *copy);
bool copy_expands_references(const struct copy *copy);

#endif
