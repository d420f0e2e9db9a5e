/*
 * Attribute values that are the same on all ranks but for bytes that mean nothing: the gaps of a compound or a number,
 * and what follows the end of a string. Programs leave those uninitialised, and a commit would find that the ranks
 * differ. Clearing them would lose what some programs keep there, so before a commit all ranks take one rank's bytes.
 * Values that really differ are left alone.
 */
#ifndef OBJECT_PADDING_H
#define OBJECT_PADDING_H

#include "object/object.h"

/* Independent. These do nothing unless several ranks share the file. The values are in the file's form. */
int padding_note(const struct location *object, const char *name, const struct type *type, const void *values,
                 size_t nbytes);
int padding_note_rename(const struct location *object, const char *name, const char *new_name);
void padding_forget(const struct location *object, const char *name);
void padding_forget_object(struct shared_file *shared, haddr_t addr);

/* For a fill value, in whose padding nothing is kept. Independent. */
int padding_clear(const struct type *type, void *value);
/* The same within the sequences that the values have just stored, if several ranks share the file. */
int padding_clear_in_sequences(struct shared_file *shared, const struct type *type, void *values, size_t count);

/* Collective. */
int padding_agree(struct file *file);
void padding_forget_all(struct shared_file *shared);

#endif
