/* A driver such as a program would write: it counts requests and passes them on to sec2 through the public calls. */
#ifndef TEST_STACKED_DRIVER_H
#define TEST_STACKED_DRIVER_H

#include <hdf5.h>
#include <stdlib.h>

enum {
    STACKED_VALUE = 300
};

static int stacked_nscalar_calls, stacked_nvector_calls, stacked_nselection_calls;

static hid_t stacked_inner_driver; /* in place of sec2 */

struct stacked_file {
    H5FD_t head;
    H5FD_t *inner;
};

#define INNER(file) (((const struct stacked_file *)(file))->inner)

static H5FD_t *
stacked_open(const char *name, unsigned flags, hid_t fapl_id, haddr_t max_address)
{
    hid_t inner_fapl_id = H5Pcopy(fapl_id);
    H5Pset_driver(inner_fapl_id, stacked_inner_driver ? stacked_inner_driver : H5FD_SEC2, NULL);
    H5FD_t *inner;
    H5E_BEGIN_TRY inner = H5FDopen(name, flags, inner_fapl_id, max_address);
    H5E_END_TRY
    H5Pclose(inner_fapl_id);
    struct stacked_file *file = inner ? calloc(1, sizeof *file) : NULL;
    if (file)
        file->inner = inner;
    return (H5FD_t *)file;
}

static herr_t
stacked_close(H5FD_t *file)
{
    herr_t status = H5FDclose(INNER(file));
    free(file);
    return status;
}

static haddr_t
stacked_get_eoa(const H5FD_t *file, H5FD_mem_t type)
{
    return H5FDget_eoa(INNER(file), type);
}
static herr_t
stacked_set_eoa(H5FD_t *file, H5FD_mem_t type, haddr_t addr)
{
    return H5FDset_eoa(INNER(file), type, addr);
}
static haddr_t
stacked_get_eof(const H5FD_t *file, H5FD_mem_t type)
{
    return H5FDget_eof(INNER(file), type);
}
static herr_t
stacked_truncate(H5FD_t *file, hid_t dxpl_id, bool closing)
{
    return H5FDtruncate(INNER(file), dxpl_id, closing);
}

static herr_t
stacked_query(const H5FD_t *file, unsigned long *flags)
{
    *flags = file ? INNER(file)->feature_flags & H5FD_FEAT_HAS_MPI : 0;
    return 0;
}
static herr_t
stacked_control(H5FD_t *file, uint64_t operation, uint64_t flags, const void *input, void **output)
{
    return H5FDctl(INNER(file), operation, flags, input, output);
}

#define STACKED_TRANSFERS(verb, memory)                                                                                \
    static herr_t stacked_##verb(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, haddr_t addr, size_t nbytes,            \
                                 memory *bytes)                                                                        \
    {                                                                                                                  \
        stacked_nscalar_calls++;                                                                                       \
        return H5FD##verb(INNER(file), type, dxpl_id, addr, nbytes, bytes);                                            \
    }                                                                                                                  \
    static herr_t stacked_##verb##_vector(H5FD_t *file, hid_t dxpl_id, uint32_t count, H5FD_mem_t types[],             \
                                          haddr_t addrs[], size_t sizes[], memory *buffers[])                          \
    {                                                                                                                  \
        stacked_nvector_calls++;                                                                                       \
        return H5FD##verb##_vector(INNER(file), dxpl_id, count, types, addrs, sizes, buffers);                         \
    }                                                                                                                  \
    static herr_t stacked_##verb##_selection(H5FD_t *file, H5FD_mem_t type, hid_t dxpl_id, size_t count,               \
                                             hid_t in_memory[], hid_t in_file[], haddr_t offsets[], size_t sizes[],    \
                                             memory *buffers[])                                                        \
    {                                                                                                                  \
        stacked_nselection_calls++;                                                                                    \
        return H5FD##verb##_selection(INNER(file), type, dxpl_id, (uint32_t)count, in_memory, in_file, offsets, sizes, \
                                      buffers);                                                                        \
    }

STACKED_TRANSFERS(read, void)
STACKED_TRANSFERS(write, const void)

static const H5FD_class_t stacked_class = {
    .version = H5FD_CLASS_VERSION,
    .value = STACKED_VALUE,
    .name = "stacked",
    .maxaddr = INT64_MAX,
    .fc_degree = H5F_CLOSE_WEAK,
    .fapl_size = sizeof(int),
    .open = stacked_open,
    .close = stacked_close,
    .query = stacked_query,
    .ctl = stacked_control,
    .get_eoa = stacked_get_eoa,
    .set_eoa = stacked_set_eoa,
    .get_eof = stacked_get_eof,
    .truncate = stacked_truncate,
    .read = stacked_read,
    .write = stacked_write,
    .read_vector = stacked_read_vector,
    .write_vector = stacked_write_vector,
    .read_selection = stacked_read_selection,
    .write_selection = stacked_write_selection,
};

#endif
