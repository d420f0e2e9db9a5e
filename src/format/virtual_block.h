/* The block in the global heap that holds a virtual dataset's mappings. */
#ifndef FORMAT_VIRTUAL_BLOCK_H
#define FORMAT_VIRTUAL_BLOCK_H

#include "format/layout.h"
#include "plist/virtual_mappings.h"

/* Stores the mappings, if there are any, and notes the place in the layout. */
int virtual_block_write(struct container *container, const struct virtual_mappings *mappings, struct layout *layout);
/* Appends the mappings, whose virtual selections get the dataset's extent. */
int virtual_block_read(struct container *container, const struct layout *layout, const struct space *extent,
                       struct virtual_mappings *out);
int virtual_block_delete(struct container *container, const struct layout *layout);
int virtual_block_nbytes(struct container *container, const struct layout *layout, hsize_t *out);

#endif
