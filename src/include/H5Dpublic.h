/* Datasets: creating them, transferring their values and querying their chunks. */
#ifndef H5Dpublic_H
#define H5Dpublic_H

#include "H5Ipublic.h"
#include "H5public.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5D_CHUNK_CACHE_NSLOTS_DEFAULT       SIZE_MAX
#define H5D_CHUNK_CACHE_NBYTES_DEFAULT       SIZE_MAX
#define H5D_CHUNK_CACHE_W0_DEFAULT           (-1.0)
#define H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS (0x0002u)

typedef enum H5D_layout_t {
    H5D_LAYOUT_ERROR = -1,
    H5D_COMPACT = 0,
    H5D_CONTIGUOUS = 1,
    H5D_CHUNKED = 2,
    H5D_VIRTUAL = 3,
    H5D_NLAYOUTS = 4,
} H5D_layout_t;

typedef enum H5D_chunk_index_t {
    H5D_CHUNK_IDX_BTREE = 0,
    H5D_CHUNK_IDX_SINGLE = 1,
    H5D_CHUNK_IDX_NONE = 2,
    H5D_CHUNK_IDX_FARRAY = 3,
    H5D_CHUNK_IDX_EARRAY = 4,
    H5D_CHUNK_IDX_BT2 = 5,
    H5D_CHUNK_IDX_NTYPES,
} H5D_chunk_index_t;

typedef enum H5D_alloc_time_t {
    H5D_ALLOC_TIME_ERROR = -1,
    H5D_ALLOC_TIME_DEFAULT = 0,
    H5D_ALLOC_TIME_EARLY = 1,
    H5D_ALLOC_TIME_LATE = 2,
    H5D_ALLOC_TIME_INCR = 3,
} H5D_alloc_time_t;

typedef enum H5D_space_status_t {
    H5D_SPACE_STATUS_ERROR = -1,
    H5D_SPACE_STATUS_NOT_ALLOCATED = 0,
    H5D_SPACE_STATUS_PART_ALLOCATED = 1,
    H5D_SPACE_STATUS_ALLOCATED = 2,
} H5D_space_status_t;

typedef enum H5D_fill_time_t {
    H5D_FILL_TIME_ERROR = -1,
    H5D_FILL_TIME_ALLOC = 0,
    H5D_FILL_TIME_NEVER = 1,
    H5D_FILL_TIME_IFSET = 2,
} H5D_fill_time_t;

typedef enum H5D_fill_value_t {
    H5D_FILL_VALUE_ERROR = -1,
    H5D_FILL_VALUE_UNDEFINED = 0,
    H5D_FILL_VALUE_DEFAULT = 1,
    H5D_FILL_VALUE_USER_DEFINED = 2,
} H5D_fill_value_t;

typedef enum H5D_vds_view_t {
    H5D_VDS_ERROR = -1,
    H5D_VDS_FIRST_MISSING = 0,
    H5D_VDS_LAST_AVAILABLE = 1,
} H5D_vds_view_t;

typedef herr_t (*H5D_append_cb_t)(hid_t dataset_id, hsize_t *cur_dims, void *op_data);
typedef herr_t (*H5D_operator_t)(void *elem, hid_t type_id, unsigned ndim, const hsize_t *point, void *operator_data);
typedef herr_t (*H5D_scatter_func_t)(const void **src_buf, size_t *src_buf_bytes_used, void *op_data);
typedef herr_t (*H5D_gather_func_t)(const void *dst_buf, size_t dst_buf_bytes_used, void *op_data);
typedef int (*H5D_chunk_iter_op_t)(const hsize_t *offset, unsigned filter_mask, haddr_t addr, hsize_t size,
                                   void *op_data);

/* Creates a dataset and links it at the path. Collective. */
H5_DLL hid_t H5Dcreate2(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t lcpl_id, hid_t dcpl_id,
                        hid_t dapl_id);
H5_DLL hid_t H5Dcreate_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                             const char *name, hid_t type_id, hid_t space_id, hid_t lcpl_id, hid_t dcpl_id,
                             hid_t dapl_id, hid_t es_id);

/* Creates a dataset without a link. It vanishes once closed, unless H5Olink gives it one. Collective. */
H5_DLL hid_t H5Dcreate_anon(hid_t loc_id, hid_t type_id, hid_t space_id, hid_t dcpl_id, hid_t dapl_id);

/* Opens a dataset. Collective only in a writable file, for a dataset that a serial program made and never wrote. */
H5_DLL hid_t H5Dopen2(hid_t loc_id, const char *name, hid_t dapl_id);
H5_DLL hid_t H5Dopen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                           const char *name, hid_t dapl_id, hid_t es_id);

/* Ends the ID. Independent. */
H5_DLL herr_t H5Dclose(hid_t dset_id);
H5_DLL herr_t H5Dclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id, hid_t es_id);

/*
 * Move the elements selected in the file to or from those selected in memory, pairing them in order and converting
 * their type. H5S_ALL is the whole dataset for the file, and the file's selection for memory; H5S_BLOCK is a packed
 * buffer. Collective if the transfer list says so, with arguments that may differ between ranks. After a read, the
 * caller frees variable-length parts with H5Treclaim.
 */
H5_DLL herr_t H5Dwrite(hid_t dset_id, hid_t mem_type_id, hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id,
                       const void *buf);
H5_DLL herr_t H5Dread(hid_t dset_id, hid_t mem_type_id, hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id,
                      void *buf);
H5_DLL herr_t H5Dwrite_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id,
                             hid_t mem_type_id, hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id, const void *buf,
                             hid_t es_id);
H5_DLL herr_t H5Dread_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id,
                            hid_t mem_type_id, hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id, void *buf,
                            hid_t es_id);

/*
 * The same for count datasets in one call, which is much faster than a loop. All entries are checked before anything
 * moves. They may be of different files and, in a collective call, differ between ranks.
 */
H5_DLL herr_t H5Dwrite_multi(size_t count, hid_t dset_id[], hid_t mem_type_id[], hid_t mem_space_id[],
                             hid_t file_space_id[], hid_t dxpl_id, const void *buf[]);
H5_DLL herr_t H5Dread_multi(size_t count, hid_t dset_id[], hid_t mem_type_id[], hid_t mem_space_id[],
                            hid_t file_space_id[], hid_t dxpl_id, void *buf[]);
H5_DLL herr_t H5Dwrite_multi_async(const char *app_file, const char *app_func, unsigned app_line, size_t count,
                                   hid_t dset_id[], hid_t mem_type_id[], hid_t mem_space_id[], hid_t file_space_id[],
                                   hid_t dxpl_id, const void *buf[], hid_t es_id);
H5_DLL herr_t H5Dread_multi_async(const char *app_file, const char *app_func, unsigned app_line, size_t count,
                                  hid_t dset_id[], hid_t mem_type_id[], hid_t mem_space_id[], hid_t file_space_id[],
                                  hid_t dxpl_id, void *buf[], hid_t es_id);

/*
 * Grows or shrinks a dataset within its maximum. New elements have the fill value; those cut off are lost. Collective.
 */
H5_DLL herr_t H5Dset_extent(hid_t dset_id, const hsize_t size[]);
H5_DLL herr_t H5Dset_extent_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id,
                                  const hsize_t size[], hid_t es_id);

/* Makes the dataset, and the rest of its file, survive the program's death. Under MPI-IO use H5Fflush. */
H5_DLL herr_t H5Dflush(hid_t dset_id);

/* Lets a SWMR reader see what the writer has flushed since. */
H5_DLL herr_t H5Drefresh(hid_t dset_id);

/* A copy of the dataset's present extent, its type in the file, or its settings. */
H5_DLL hid_t H5Dget_space(hid_t dset_id);
H5_DLL hid_t H5Dget_type(hid_t dset_id);
H5_DLL hid_t H5Dget_create_plist(hid_t dset_id);
H5_DLL hid_t H5Dget_access_plist(hid_t dset_id);
H5_DLL hid_t H5Dget_space_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id,
                                hid_t es_id);

/* Whether none, some or all of its storage has been allocated. */
H5_DLL herr_t H5Dget_space_status(hid_t dset_id, H5D_space_status_t *allocation);

/* The bytes that its values take in the file; 0 on failure. */
H5_DLL hsize_t H5Dget_storage_size(hid_t dset_id);

/* Where contiguous values start in the file; HADDR_UNDEF for another layout, or before allocation. */
H5_DLL haddr_t H5Dget_offset(hid_t dset_id);

/* How much memory the variable-length parts of a selection would take when read. */
H5_DLL herr_t H5Dvlen_get_buf_size(hid_t dset_id, hid_t type_id, hid_t space_id, hsize_t *size);

/*
 * Move one chunk as it is stored, past filters and conversion. offset is its first element, and a set bit of filters
 * marks a filter that was skipped. Writing to a filtered dataset is collective.
 */
H5_DLL herr_t H5Dwrite_chunk(hid_t dset_id, hid_t dxpl_id, uint32_t filters, const hsize_t *offset, size_t data_size,
                             const void *buf);
H5_DLL herr_t H5Dread_chunk(hid_t dset_id, hid_t dxpl_id, const hsize_t *offset, uint32_t *filters, void *buf);

/* The stored size of a chunk, which is the room that H5Dread_chunk needs. */
H5_DLL herr_t H5Dget_chunk_storage_size(hid_t dset_id, const hsize_t *offset, hsize_t *chunk_bytes);

/* How many chunks are stored, and where one is, by its number or its first element. */
H5_DLL herr_t H5Dget_num_chunks(hid_t dset_id, hid_t fspace_id, hsize_t *nchunks);
H5_DLL herr_t H5Dget_chunk_info(hid_t dset_id, hid_t fspace_id, hsize_t chk_idx, hsize_t *offset, unsigned *filter_mask,
                                haddr_t *addr, hsize_t *size);
H5_DLL herr_t H5Dget_chunk_info_by_coord(hid_t dset_id, const hsize_t *offset, unsigned *filter_mask, haddr_t *addr,
                                         hsize_t *size);

/* Calls cb for each stored chunk; faster than asking for them by number. */
H5_DLL herr_t H5Dchunk_iter(hid_t dset_id, hid_t dxpl_id, H5D_chunk_iter_op_t cb, void *op_data);

/* Which structure indexes the chunks. */
H5_DLL herr_t H5Dget_chunk_index_type(hid_t did, H5D_chunk_index_t *idx_type);

/* Rewrites the layout and chunk index in a form that HDF5 1.8 reads. Collective. */
H5_DLL herr_t H5Dformat_convert(hid_t dset_id);

/* Prints where the values or chunks are stored, on standard output. */
H5_DLL herr_t H5Ddebug(hid_t dset_id);

/*
 * Sets the selected elements of a buffer to one value, or to zeros if fill is NULL. No file is involved, here or below.
 */
H5_DLL herr_t H5Dfill(const void *fill, hid_t fill_type_id, void *buf, hid_t buf_type_id, hid_t space_id);

/* Calls op for each selected element of a buffer. */
H5_DLL herr_t H5Diterate(void *buf, hid_t type_id, hid_t space_id, H5D_operator_t op, void *operator_data);

/* Packs the selected elements into dst_buf, and calls op whenever that is full and at the end. */
H5_DLL herr_t H5Dgather(hid_t src_space_id, const void *src_buf, hid_t type_id, size_t dst_buf_size, void *dst_buf,
                        H5D_gather_func_t op, void *op_data);

/* Spreads the packed elements that op supplies over a selection of dst_buf. */
H5_DLL herr_t H5Dscatter(H5D_scatter_func_t op, void *op_data, hid_t type_id, hid_t dst_space_id, void *dst_buf);

#ifndef H5LOOM_BUILDING
#define H5Dclose_async(...)       H5Dclose_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dcreate_async(...)      H5Dcreate_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dget_space_async(...)   H5Dget_space_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dopen_async(...)        H5Dopen_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dread_async(...)        H5Dread_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dread_multi_async(...)  H5Dread_multi_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dset_extent_async(...)  H5Dset_extent_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dwrite_async(...)       H5Dwrite_async(H5LOOM_HERE, __VA_ARGS__)
#define H5Dwrite_multi_async(...) H5Dwrite_multi_async(H5LOOM_HERE, __VA_ARGS__)

#define H5Dclose_async_wrap      H5_NO_EXPAND(H5Dclose_async)
#define H5Dcreate_async_wrap     H5_NO_EXPAND(H5Dcreate_async)
#define H5Dget_space_async_wrap  H5_NO_EXPAND(H5Dget_space_async)
#define H5Dopen_async_wrap       H5_NO_EXPAND(H5Dopen_async)
#define H5Dread_async_wrap       H5_NO_EXPAND(H5Dread_async)
#define H5Dset_extent_async_wrap H5_NO_EXPAND(H5Dset_extent_async)
#define H5Dwrite_async_wrap      H5_NO_EXPAND(H5Dwrite_async)
#endif

/* Older forms, which H5_NO_DEPRECATED_SYMBOLS hides. */
#ifndef H5_NO_DEPRECATED_SYMBOLS
#define H5D_CHUNK_BTREE                           H5D_CHUNK_IDX_BTREE
#define H5D_XFER_DIRECT_CHUNK_WRITE_FLAG_NAME     "direct_chunk_flag"
#define H5D_XFER_DIRECT_CHUNK_WRITE_FILTERS_NAME  "direct_chunk_filters"
#define H5D_XFER_DIRECT_CHUNK_WRITE_OFFSET_NAME   "direct_chunk_offset"
#define H5D_XFER_DIRECT_CHUNK_WRITE_DATASIZE_NAME "direct_chunk_datasize"
#define H5D_XFER_DIRECT_CHUNK_READ_FLAG_NAME      "direct_chunk_read_flag"
#define H5D_XFER_DIRECT_CHUNK_READ_OFFSET_NAME    "direct_chunk_read_offset"
#define H5D_XFER_DIRECT_CHUNK_READ_FILTERS_NAME   "direct_chunk_read_filters"

/* H5Dcreate2 and H5Dopen2 with default link and access lists. */
H5_DLL hid_t H5Dcreate1(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t dcpl_id);
H5_DLL hid_t H5Dopen1(hid_t loc_id, const char *name);

/* H5Dset_extent that never shrinks. */
H5_DLL herr_t H5Dextend(hid_t dset_id, const hsize_t size[]);

/* H5Treclaim. */
H5_DLL herr_t H5Dvlen_reclaim(hid_t type_id, hid_t space_id, hid_t dxpl_id, void *buf);
#endif

/* One dataset of a multi-dataset transfer in record form. Unlike H5Dwrite, the file space comes first. */
typedef struct H5D_rw_multi_t {
    hid_t dset_id;
    hid_t dset_space_id;
    hid_t mem_type_id;
    hid_t mem_space_id;
    union {
        void *rbuf;
        const void *wbuf;
    } u;
} H5D_rw_multi_t;

/* H5Dwrite_multi and H5Dread_multi with a record for each dataset. Only h5loom has them. */
H5_DLL herr_t H5Dwrite_multi_records(hid_t dxpl_id, size_t count, const H5D_rw_multi_t *info);
H5_DLL herr_t H5Dread_multi_records(hid_t dxpl_id, size_t count, H5D_rw_multi_t *info);

/*
 * With three arguments, H5Dread_multi and H5Dwrite_multi are the record form; with more, the exported functions.
 * The marker lands in fourth place only after exactly three arguments, and there it shifts the choice by one.
 */
#ifndef H5LOOM_BUILDING
#define H5LOOM_FOURTH(a, b, c, d, ...) d
#define H5LOOM_SECOND(a, b, ...)       b
#define H5LOOM_CHOOSE(...)             H5LOOM_SECOND(__VA_ARGS__)
#define H5LOOM_MARKER(name)            ~, name##_records
#define H5LOOM_MULTI(name, ...)        H5LOOM_CHOOSE(H5LOOM_FOURTH(__VA_ARGS__, H5LOOM_MARKER(name), ~), name, ~)(__VA_ARGS__)
#define H5Dread_multi(...)             H5LOOM_MULTI(H5Dread_multi, __VA_ARGS__)
#define H5Dwrite_multi(...)            H5LOOM_MULTI(H5Dwrite_multi, __VA_ARGS__)
#endif

#ifdef __cplusplus
}
#endif

#endif
