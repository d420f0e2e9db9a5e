/* Jobs that guard their results by flushing after each step, on any number of ranks. "flush" is those calls alone. */
#include "bench.h"

enum {
    NVALUES = 16, /* of each rank, in each dataset and step */
    NSERIES = 20
};

static hid_t
transfer_list(void)
{
    static hid_t dxpl = H5P_DEFAULT;
#ifdef H5_HAVE_PARALLEL
    if (nranks > 1 && dxpl == H5P_DEFAULT)
        MUST(H5Pset_dxpl_mpio(dxpl = MUST(H5Pcreate(H5P_DATASET_XFER)), H5FD_MPIO_COLLECTIVE));
#endif
    return dxpl;
}

static void
write_own_part(hid_t dataset, hsize_t start, size_t step)
{
    hid_t space = MUST(H5Dget_space(dataset)), memory = MUST(H5Screate_simple(1, (hsize_t[]){NVALUES}, NULL));
    start += (hsize_t)rank * NVALUES;
    MUST(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, NULL, (hsize_t[]){NVALUES}, NULL));
    MUST(H5Dwrite(dataset, H5T_NATIVE_INT, memory, space, transfer_list(), (int[NVALUES]){(int)step}));
    MUST(H5Sclose(space) | H5Sclose(memory));
}

static hid_t
create_numbered(hid_t file, size_t number, hid_t space, hid_t dcpl)
{
    char name[32];
    snprintf(name, sizeof name, "dataset%zu", number);
    return MUST(H5Dcreate2(file, name, H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
}

static double
timed_flush(hid_t file)
{
    const double started = start_clock();
    MUST(H5Fflush(file, H5F_SCOPE_LOCAL));
    return now() - started;
}

static void
finish(hid_t file, double started, double flushing, size_t ndatasets)
{
    MUST(H5Fclose(file));
    report("write", started);
    report("flush", now() - flushing);
    H5G_info_t info;
    MUST(H5Gget_info(file = open_file(), &info));
    VERIFY(info.nlinks == ndatasets);
    MUST(H5Fclose(file));
}

/* Under MPI a flush waits for the device. */
static size_t
most_steps(void)
{
    return scaled(nranks > 1 ? 100 : 2000);
}

void
run_flushed_datasets(int per_step)
{
    const size_t nsteps = per_step > 1 ? 5 : most_steps();
    hid_t space = MUST(H5Screate_simple(1, (hsize_t[]){(hsize_t)nranks * NVALUES}, NULL)), file = create_file();
    const double started = start_clock();
    double flushing = 0;
    size_t count = 0;
    for (size_t step = 0; step < nsteps; step++) {
        for (int i = 0; i < per_step; i++) {
            hid_t dataset = create_numbered(file, count++, space, H5P_DEFAULT);
            write_own_part(dataset, 0, step);
            MUST(H5Dclose(dataset));
        }
        flushing += timed_flush(file);
    }
    finish(file, started, flushing, count);
    MUST(H5Sclose(space));
}

void
run_flushed_appends(int variant __attribute__((unused)))
{
    const hsize_t width = (hsize_t)nranks * NVALUES;
    const size_t nsteps = most_steps() / 2;
    hid_t space = MUST(H5Screate_simple(1, (hsize_t[]){0}, (hsize_t[]){H5S_UNLIMITED}));
    hid_t dcpl = MUST(H5Pcreate(H5P_DATASET_CREATE)), file = create_file(), datasets[NSERIES];
    MUST(H5Pset_chunk(dcpl, 1, (hsize_t[]){4 * width}));
    for (size_t i = 0; i < NSERIES; i++)
        datasets[i] = create_numbered(file, i, space, dcpl);
    const double started = start_clock();
    double flushing = 0;
    for (size_t step = 0; step < nsteps; step++) {
        for (size_t i = 0; i < NSERIES; i++) {
            MUST(H5Dset_extent(datasets[i], (hsize_t[]){(step + 1) * width}));
            write_own_part(datasets[i], step * width, step);
        }
        flushing += timed_flush(file);
    }
    for (size_t i = 0; i < NSERIES; i++)
        MUST(H5Dclose(datasets[i]));
    finish(file, started, flushing, NSERIES);
    MUST(H5Sclose(space) | H5Pclose(dcpl));
}
