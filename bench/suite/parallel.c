/* The cases that run on several ranks. */
#include "share.h"

#ifdef H5_HAVE_PARALLEL

struct call {
    size_t count;
    hid_t *datasets, *types, *memory_spaces, *file_spaces, dxpl;
    void **buffers;
    bool loops;
};

static void
call_init(struct call *call, size_t count, int variant, hid_t memory_space, hid_t file_space)
{
    hid_t *ids = allocate(count, 4 * sizeof *ids);
    *call = (struct call){count,
                          ids,
                          ids + count,
                          ids + 2 * count,
                          ids + 3 * count,
                          MUST(H5Pcreate(H5P_DATASET_XFER)),
                          allocate(count, sizeof(void *)),
                          variant & LOOP};
    MUST(H5Pset_dxpl_mpio(call->dxpl, variant & INDEPENDENT ? H5FD_MPIO_INDEPENDENT : H5FD_MPIO_COLLECTIVE));
    for (size_t i = 0; i < count; i++) {
        call->types[i] = H5T_NATIVE_FLOAT;
        call->memory_spaces[i] = memory_space;
        call->file_spaces[i] = file_space;
    }
}

static void
call_run(struct call *call, bool is_write, float *values, size_t ncells)
{
    for (size_t i = 0; i < call->count; i++) {
        call->buffers[i] = values + i * ncells;
        if (call->loops && is_write)
            MUST(H5Dwrite(call->datasets[i], call->types[i], call->memory_spaces[i], call->file_spaces[i], call->dxpl,
                          call->buffers[i]));
        else if (call->loops)
            MUST(H5Dread(call->datasets[i], call->types[i], call->memory_spaces[i], call->file_spaces[i], call->dxpl,
                         call->buffers[i]));
    }
    if (!call->loops && is_write)
        MUST(H5Dwrite_multi(call->count, call->datasets, call->types, call->memory_spaces, call->file_spaces,
                            call->dxpl, (const void **)call->buffers));
    else if (!call->loops)
        MUST(H5Dread_multi(call->count, call->datasets, call->types, call->memory_spaces, call->file_spaces, call->dxpl,
                           call->buffers));
}

/* Creates the datasets if there is a creation list, and otherwise opens them. */
static void
call_open(struct call *call, hid_t file, hid_t type, hid_t space, hid_t dcpl)
{
    for (size_t i = 0; i < call->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "field%05zu", i);
        call->datasets[i] = MUST(dcpl < 0 ? H5Dopen2(file, name, H5P_DEFAULT)
                                          : H5Dcreate2(file, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    }
}

static void
call_close(const struct call *call, hid_t file)
{
    for (size_t i = 0; i < call->count; i++)
        MUST(H5Dclose(call->datasets[i]));
    MUST(H5Fclose(file));
}

static void
call_release(struct call *call)
{
    MUST(H5Pclose(call->dxpl));
    free(call->datasets);
    free(call->buffers);
}

static void
run_multi(int variant)
{
    struct share share;
    share_init(&share, variant);
    hid_t file_space = MUST(H5Screate_simple(2, share.dims, NULL)), dcpl = MUST(H5Pcreate(H5P_DATASET_CREATE));
    hid_t memory_space = MUST(share.points ? H5Screate_simple(1, (hsize_t[]){share.ncells}, NULL)
                                           : H5Screate_simple(2, share.count, NULL));
    MUST(share.points ? H5Sselect_elements(file_space, H5S_SELECT_SET, share.ncells, share.points)
                      : H5Sselect_hyperslab(file_space, H5S_SELECT_SET, share.start, share.stride, share.count, NULL));
    if (variant & (CHUNKED | COMPRESSED))
        MUST(H5Pset_chunk(dcpl, 2, share.chunk_dims));
    if (variant & COMPRESSED)
        MUST(H5Pset_shuffle(dcpl) | H5Pset_deflate(dcpl, 4));
    struct call call;
    call_init(&call, share.ndatasets, variant, memory_space, file_space);
    for (int is_write = 1; is_write >= 0; is_write--) {
        hid_t file = is_write ? create_file() : open_file();
        const double opening = start_clock();
        call_open(&call, file, variant & CONVERTED ? H5T_IEEE_F64LE : H5T_NATIVE_FLOAT, file_space,
                  is_write ? dcpl : -1);
        const double moving = start_clock();
        call_run(&call, is_write, is_write ? share.values : share.read_back, share.ncells);
        call_close(&call, file);
        report(is_write ? "write" : "read", moving);
        if (!(variant & (LOOP | LARGE | COMPRESSED)))
            report(is_write ? "create and write" : "open and read", opening);
    }
    report_size();
    call_release(&call);
    MUST(H5Sclose(file_space) | H5Sclose(memory_space) | H5Pclose(dcpl));
    share_release(&share);
}

static void
run_steps(int variant)
{
    const size_t nsteps = scaled(100), ndatasets = 50, ncells = scaled(256);
    const hsize_t width = ncells * (hsize_t)nranks, row[2] = {1, ncells};
    hid_t space = MUST(H5Screate_simple(2, (hsize_t[]){0, width}, (hsize_t[]){H5S_UNLIMITED, width}));
    hid_t memory_space = MUST(H5Screate_simple(2, row, NULL)), dcpl = MUST(H5Pcreate(H5P_DATASET_CREATE));
    MUST(H5Pset_chunk(dcpl, 2, (hsize_t[]){8, width}));
    float *values = allocate(ndatasets * ncells, sizeof *values);
    struct call call;
    call_init(&call, ndatasets, variant, memory_space, space);
    hid_t file = create_file();
    call_open(&call, file, H5T_NATIVE_FLOAT, space, dcpl);
    const double started = start_clock();
    for (hsize_t step = 0; step < nsteps; step++) {
        const hsize_t dims[2] = {step + 1, width};
        for (size_t i = 0; i < ndatasets; i++) {
            MUST(H5Dset_extent(call.datasets[i], dims));
            values[i * ncells] = (float)(step + i);
        }
        MUST(H5Sset_extent_simple(space, 2, dims, NULL));
        MUST(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){step, ncells * (hsize_t)rank}, NULL, row, NULL));
        call_run(&call, true, values, ncells);
    }
    call_close(&call, file);
    report("write", started);
    call_open(&call, file = open_file(), -1, -1, -1);
    for (hsize_t step = 0; step < nsteps; step += 7) {
        MUST(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){step, ncells * (hsize_t)rank}, NULL, row, NULL));
        call_run(&call, false, values, ncells);
        for (size_t i = 0; i < ndatasets; i++)
            VERIFY(values[i * ncells] == (float)(step + i));
    }
    call_close(&call, file);
    call_release(&call);
    MUST(H5Sclose(space) | H5Sclose(memory_space) | H5Pclose(dcpl));
    free(values);
}

static void
run_creation(int variant __attribute__((unused)))
{
    const size_t count = scaled(5000);
    hid_t space = MUST(H5Screate_simple(1, (hsize_t[]){64}, NULL)), scalar = MUST(H5Screate(H5S_SCALAR));
    hid_t file = create_file();
    const double started = start_clock();
    char name[32];
    for (size_t i = 0; i < count; i++) {
        snprintf(name, sizeof name, "field%05zu", i);
        hid_t dataset = MUST(H5Dcreate2(file, name, H5T_NATIVE_FLOAT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        for (int a = 0; a < 3; a++) {
            hid_t attribute = MUST(H5Acreate2(dataset, (const char *[]){"time", "step", "scale"}[a], H5T_NATIVE_DOUBLE,
                                              scalar, H5P_DEFAULT, H5P_DEFAULT));
            MUST(H5Awrite(attribute, H5T_NATIVE_DOUBLE, &(double){(double)i + a}));
            MUST(H5Aclose(attribute));
        }
        MUST(H5Dclose(dataset));
    }
    MUST(H5Fclose(file));
    report("create", started);
    hid_t attribute = MUST(H5Aopen_by_name(file = open_file(), name, "step", H5P_DEFAULT, H5P_DEFAULT));
    double value;
    MUST(H5Aread(attribute, H5T_NATIVE_DOUBLE, &value));
    VERIFY(value == (double)count);
    MUST(H5Aclose(attribute));
    MUST(H5Fclose(file) | H5Sclose(space) | H5Sclose(scalar));
}

const struct bench_case parallel_cases[] = {
    {"multi contiguous", run_multi, ROWS},
    {"multi chunked", run_multi, CHUNKED},
    {"multi columns", run_multi, COLUMNS},
    {"multi points", run_multi, POINTS},
    {"multi converted", run_multi, CONVERTED},
    {"loop contiguous", run_multi, LOOP},
    {"loop chunked", run_multi, LOOP | CHUNKED},
    {"loop columns", run_multi, LOOP | COLUMNS},
    {"multi large", run_multi, LARGE},
    {"independent large", run_multi, LARGE | INDEPENDENT},
    {"multi gzip", run_multi, COMPRESSED},
    {"datasets with attributes", run_creation, 0},
    {"time steps", run_steps, 0},
    {"parallel flushes", run_flushed_datasets, 1},
    {"parallel large flushes", run_flushed_datasets, 1000},
    {"parallel flushed appends", run_flushed_appends, 0},
    {"bytes contiguous", run_bytes_alone, ROWS},
    {"bytes converted", run_bytes_alone, CONVERTED},
#ifdef WITH_PNETCDF
    {"pnetcdf contiguous", run_pnetcdf, ROWS},
    {"pnetcdf columns", run_pnetcdf, COLUMNS},
    {"pnetcdf points", run_pnetcdf, POINTS},
    {"pnetcdf converted", run_pnetcdf, CONVERTED},
    {"pnetcdf large", run_pnetcdf, LARGE},
#endif
    {0},
};

#endif
