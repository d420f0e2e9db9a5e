/*
 * swmr write|start|die|read|check FILE: a writer that appends rows to a plain, a compressed and a twice unlimited
 * dataset, and a reader that checks each row as it appears. The writer makes FILE.ready, and waits for FILE.reading.
 * check reads without SWMR.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <hdf5.h>

enum {
    NROWS = 3000,
    ROWS_PER_FLUSH = 3,
    NCOLUMNS = 4,
    NDATASETS = 3
};

#define MUST(call) must((int64_t)(call), #call)

static const char *const names[NDATASETS] = {"plain", "compressed", "twice unlimited"};

static int64_t
must(int64_t result, const char *call)
{
    if (result < 0) {
        fprintf(stderr, "failed: %s\n", call);
        exit(1);
    }
    return result;
}

static const char *
marker(const char *file, const char *suffix)
{
    static char path[1024];
    snprintf(path, sizeof path, "%s.%s", file, suffix);
    return path;
}

static void
post(const char *path)
{
    FILE *made = fopen(path, "w");
    MUST(made ? fclose(made) : -1);
}

static void
await(const char *path)
{
    for (int waited = 0; access(path, F_OK) != 0; waited++)
        MUST(waited < 60000 ? usleep(1000) : -1);
}

static void
transfer(hid_t dataset, hsize_t row, hsize_t nrows, int *values, int is_write)
{
    hsize_t start[] = {row, 0}, count[] = {nrows, NCOLUMNS};
    hid_t in_file = MUST(H5Dget_space(dataset)), in_memory = MUST(H5Screate_simple(2, count, NULL));
    MUST(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, NULL, count, NULL));
    MUST(is_write ? H5Dwrite(dataset, H5T_NATIVE_INT, in_memory, in_file, H5P_DEFAULT, values)
                  : H5Dread(dataset, H5T_NATIVE_INT, in_memory, in_file, H5P_DEFAULT, values));
    MUST(H5Sclose(in_file) | H5Sclose(in_memory));
}

static hid_t
create(const char *name, hid_t fapl)
{
    hid_t file = MUST(H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    for (int i = 0; i < NDATASETS; i++) {
        hsize_t size[] = {0, NCOLUMNS}, limit[] = {H5S_UNLIMITED, i == 2 ? H5S_UNLIMITED : NCOLUMNS}, chunk[] = {2, 2};
        hid_t space = MUST(H5Screate_simple(2, size, limit)), dcpl = MUST(H5Pcreate(H5P_DATASET_CREATE));
        MUST(H5Pset_chunk(dcpl, 2, chunk));
        MUST(i == 1 ? H5Pset_deflate(dcpl, 1) : 0);
        MUST(H5Dclose(MUST(H5Dcreate2(file, names[i], H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT))));
    }
    return file;
}

static void
write_rows(const char *name, const char *mode)
{
    hid_t fapl = MUST(H5Pcreate(H5P_FILE_ACCESS)), datasets[NDATASETS];
    MUST(H5Pset_libver_bounds(fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST));
    hid_t file = create(name, fapl);
    if (strcmp(mode, "start") == 0) {
        MUST(H5Fstart_swmr_write(file));
    } else {
        MUST(H5Fclose(file));
        file = MUST(H5Fopen(name, H5F_ACC_RDWR | H5F_ACC_SWMR_WRITE, fapl));
    }
    for (int i = 0; i < NDATASETS; i++)
        datasets[i] = MUST(H5Dopen2(file, names[i], H5P_DEFAULT));
    post(marker(name, "ready"));
    await(marker(name, "reading"));
    for (int row = 0; row < NROWS; row += ROWS_PER_FLUSH) {
        int values[ROWS_PER_FLUSH * NCOLUMNS];
        for (int i = 0; i < ROWS_PER_FLUSH * NCOLUMNS; i++)
            values[i] = 1 + row * NCOLUMNS + i;
        for (int i = 0; i < NDATASETS; i++) {
            MUST(H5Dset_extent(datasets[i], (hsize_t[]){row + ROWS_PER_FLUSH, NCOLUMNS}));
            transfer(datasets[i], row, ROWS_PER_FLUSH, values, 1);
            MUST(H5Dflush(datasets[i]));
        }
    }
    if (strcmp(mode, "die") == 0)
        raise(SIGKILL);
    await(marker(name, "read"));
    for (int i = 0; i < NDATASETS; i++)
        MUST(H5Dclose(datasets[i]));
    MUST(H5Fclose(file));
}

static void
read_rows(const char *name, unsigned flags)
{
    static int values[NROWS * NCOLUMNS];
    await(marker(name, "ready"));
    hid_t file = MUST(H5Fopen(name, flags, H5P_DEFAULT)), datasets[NDATASETS];
    for (int i = 0; i < NDATASETS; i++)
        datasets[i] = MUST(H5Dopen2(file, names[i], H5P_DEFAULT));
    post(marker(name, "reading"));
    hsize_t seen[NDATASETS] = {0};
    for (int i = 0; seen[0] + seen[1] + seen[2] < NDATASETS * NROWS; i = (i + 1) % NDATASETS) {
        hsize_t size[2];
        MUST(H5Drefresh(datasets[i]));
        hid_t space = MUST(H5Dget_space(datasets[i]));
        MUST(H5Sget_simple_extent_dims(space, size, NULL) | H5Sclose(space));
        MUST(size[0] >= seen[i] && size[0] <= NROWS ? 0 : -1);
        if (size[0] == seen[i])
            continue;
        transfer(datasets[i], seen[i], size[0] - seen[i], values, 0);
        for (hsize_t at = 0; at < (size[0] - seen[i]) * NCOLUMNS; at++)
            MUST(values[at] == (int)(1 + seen[i] * NCOLUMNS + at) ? 0 : -1);
        seen[i] = size[0];
    }
    post(marker(name, "read"));
}

int
main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    alarm(120);
    if (strcmp(argv[1], "read") == 0)
        read_rows(argv[2], H5F_ACC_RDONLY | H5F_ACC_SWMR_READ);
    else if (strcmp(argv[1], "check") == 0)
        read_rows(argv[2], H5F_ACC_RDONLY);
    else
        write_rows(argv[2], argv[1]);
    return 0;
}
