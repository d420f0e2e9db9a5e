/* The data layout message: where and in what shape a dataset's values are stored. */
#ifndef FORMAT_LAYOUT_H
#define FORMAT_LAYOUT_H

#include "format/container.h"

struct layout {
    H5D_layout_t class;
    unsigned version;
    bool is_changed;  /* set by whoever changes a field; layout_save clears it */
    haddr_t addr;     /* of contiguous values or of the chunk index; HADDR_UNDEF until allocated */
    hsize_t nbytes;   /* of contiguous or compact values, or of one unfiltered chunk */
    uint8_t *compact; /* the values of a compact dataset */
    /* Chunked layouts. */
    H5D_chunk_index_t index_kind;
    bool edge_chunks_are_unfiltered;
    unsigned rank;
    hsize_t chunk_dims[H5S_MAX_RANK];
};

/* Rewrites the message in the dataset's object header. */
int layout_save(struct container *container, haddr_t header, struct layout *layout);
void layout_release(struct layout *layout);

#endif
