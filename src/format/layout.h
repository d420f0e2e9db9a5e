/*
 * The data layout message: where and in what shape a dataset's values are stored. A decoded layout is untrusted until
 * layout_fit has checked it against the dataset's extent and type.
 */
#ifndef FORMAT_LAYOUT_H
#define FORMAT_LAYOUT_H

#include "format/container.h"
#include "space/space.h"

/* The constants of the version 4 chunk indexes, of which each index uses its own. */
struct index_settings {
    uint8_t page_bits;                                            /* both arrays */
    uint8_t max_bits, index_elements, min_pointers, min_elements; /* the extensible array */
    uint8_t split_percent, merge_percent;                         /* the B-tree */
    uint32_t node_nbytes;
};

#define INDEX_SETTINGS_DEFAULT ((struct index_settings){10, 32, 4, 4, 16, 100, 40, 2048})

struct layout {
    H5D_layout_t class;
    unsigned version;
    bool is_changed;     /* set by whoever changes a field; layout_save clears it */
    haddr_t addr;        /* of contiguous values or of the chunk index; HADDR_UNDEF until allocated */
    hsize_t nbytes;      /* of contiguous or compact values, or of one unfiltered chunk */
    uint8_t *compact;    /* the values of a compact dataset */
    uint32_t heap_index; /* with addr, the blob that holds a virtual dataset's mappings */
    /* Chunked layouts. */
    H5D_chunk_index_t index_kind;
    struct index_settings index_settings;
    bool edge_chunks_are_unfiltered;
    bool single_is_filtered; /* the next two then describe the one chunk of a single-chunk index */
    uint32_t single_filter_mask;
    hsize_t single_nbytes;
    size_t element_nbytes;
    unsigned rank;
    hsize_t chunk_dims[H5S_MAX_RANK];
};

/* Versions 1 to 5, into a layout whose fields before chunk_dims are zero. Nothing is checked against the dataset. */
int layout_decode(struct cursor *in, struct layout *out);
/* Checks a stored or new layout against its dataset, and sets the sizes. A new compact one gets zeroed values. */
int layout_fit(struct layout *layout, const struct space *space, size_t element_nbytes);
/* Versions 1 and 2 become version 3. */
int layout_encode(const struct layout *layout, struct encoder *out);

/* Rewrites the message in the dataset's object header. */
int layout_save(struct container *container, haddr_t header, struct layout *layout);
void layout_release(struct layout *layout);

#endif
