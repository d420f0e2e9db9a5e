/*
 * Dataset access lists: link access, with the chunk cache, append flushes and where other files are looked for. A cache
 * setting that was never made stands for the file's.
 */
#ifndef PLIST_DAPL_H
#define PLIST_DAPL_H

#include "plist/fapl.h"
#include "plist/lapl.h"

struct append_flush {
    unsigned rank; /* 0 for none */
    hsize_t boundary[H5S_MAX_RANK];
    H5D_append_cb_t function;
    void *data;
};

struct dapl {
    struct lapl link;
    struct chunk_cache_settings chunk_cache; /* each may be its H5D_CHUNK_CACHE_*_DEFAULT */
    H5D_vds_view_t virtual_view;
    hsize_t printf_gap;
    char *virtual_prefix, *external_file_prefix; /* may be NULL */
    struct append_flush append_flush;
};

PLIST_ACCESSOR(dapl, PLIST_DATASET_ACCESS)

/* The list's settings, with the file's wherever it has none. */
static inline struct chunk_cache_settings
dapl_chunk_cache(const struct dapl *dapl, const struct chunk_cache_settings *file)
{
    const struct chunk_cache_settings *own = &dapl->chunk_cache;
    return (struct chunk_cache_settings){own->nslots == H5D_CHUNK_CACHE_NSLOTS_DEFAULT ? file->nslots : own->nslots,
                                         own->nbytes == H5D_CHUNK_CACHE_NBYTES_DEFAULT ? file->nbytes : own->nbytes,
                                         own->preemption < 0 ? file->preemption : own->preemption};
}

#endif
