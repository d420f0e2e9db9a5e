/* Walking the variable-length values and references inside packed elements. */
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

/* Discards the blobs, nested ones too, that elements in the file form point to. */
int type_discard_blobs(const struct type *type, const struct type_file *file, void *elements, size_t count);

#endif
