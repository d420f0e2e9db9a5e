/* The serial cases that are about moving values. */
#include <pthread.h>

#include "bench.h"

enum whole {
    PLAIN,
    SMALL_CHUNKS,
    GZIP,
    GZIP_LEVEL_1,
    TO_DOUBLE,
    TO_SHORT,
    TO_BIG_ENDIAN
};

enum filters {
    UNFILTERED,
    SHUFFLE_AND_LEVEL_4,
    LEVEL_1
};

static hid_t
create_dataset(hid_t file, const char *name, hid_t type, int ndims, const hsize_t *dims, const hsize_t *chunk,
               enum filters filters)
{
    hid_t space = MUST(H5Screate_simple(ndims, dims, dims[0] ? NULL : (hsize_t[]){H5S_UNLIMITED, dims[ndims - 1]}));
    hid_t dcpl = MUST(H5Pcreate(H5P_DATASET_CREATE));
    if (chunk)
        MUST(H5Pset_chunk(dcpl, ndims, chunk));
    if (filters)
        MUST(filters == LEVEL_1 ? H5Pset_deflate(dcpl, 1) : H5Pset_shuffle(dcpl) | H5Pset_deflate(dcpl, 4));
    hid_t dataset = MUST(H5Dcreate2(file, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    MUST(H5Sclose(space) | H5Pclose(dcpl));
    return dataset;
}

static void
close_both(hid_t dataset, hid_t file)
{
    MUST(H5Dclose(dataset));
    MUST(H5Fclose(file));
}

/* Times writing a whole one-dimensional dataset and reading it back. */
static void
write_and_read(hid_t memory_type, hid_t file_type, hsize_t count, hsize_t chunk, enum filters filters,
               const void *values, void *read_back)
{
    hid_t file = create_file();
    double started = start_clock();
    hid_t dataset = create_dataset(file, "values", file_type, 1, &count, chunk ? &chunk : NULL, filters);
    MUST(H5Dwrite(dataset, memory_type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    close_both(dataset, file);
    report("write", started);
    report_size();
    started = start_clock();
    dataset = MUST(H5Dopen2(file = open_file(), "values", H5P_DEFAULT));
    MUST(H5Dread(dataset, memory_type, H5S_ALL, H5S_ALL, H5P_DEFAULT, read_back));
    close_both(dataset, file);
    report("read", started);
}

static void
run_whole(int variant)
{
    const enum filters filters = variant == GZIP ? SHUFFLE_AND_LEVEL_4 : variant == GZIP_LEVEL_1 ? LEVEL_1 : UNFILTERED;
    const size_t count = scaled(variant == PLAIN          ? 64 << 20
                                : variant == SMALL_CHUNKS ? 1600000
                                : filters                 ? 8 << 20
                                                          : 16 << 20);
    const hid_t file_types[] = {H5T_NATIVE_FLOAT,  H5T_NATIVE_FLOAT, H5T_NATIVE_FLOAT, H5T_NATIVE_FLOAT,
                                H5T_NATIVE_DOUBLE, H5T_NATIVE_SHORT, H5T_IEEE_F32BE};
    union {
        float real;
        int whole;
    } *values = allocate(count, sizeof *values), *read_back = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        if (variant == TO_SHORT)
            values[i].whole = (int)(i % 30011);
        else
            values[i].real = filters ? field_value(i) : (float)i;
    }
    write_and_read(variant == TO_SHORT ? H5T_NATIVE_INT : H5T_NATIVE_FLOAT, file_types[variant], count,
                   variant == SMALL_CHUNKS ? 16
                   : filters               ? 1 << 16
                                           : 0,
                   filters, values, read_back);
    VERIFY(memcmp((void *)values, (void *)read_back, count * sizeof *values) == 0);
    free(values);
    free(read_back);
}

struct particle {
    double x, y, z;
    float mass;
    int id;
};

static hid_t
particle_type(bool is_stored)
{
    hid_t type = MUST(H5Tcreate(H5T_COMPOUND, is_stored ? 28 : sizeof(struct particle)));
    MUST(H5Tinsert(type, "id", is_stored ? 0 : offsetof(struct particle, id),
                   is_stored ? H5T_STD_I64LE : H5T_NATIVE_INT));
    MUST(H5Tinsert(type, "mass", is_stored ? 8 : offsetof(struct particle, mass),
                   is_stored ? H5T_IEEE_F64LE : H5T_NATIVE_FLOAT));
    for (size_t axis = 0; axis < 3; axis++)
        MUST(H5Tinsert(type, (const char *[]){"x", "y", "z"}[axis], is_stored ? 16 + 4 * axis : 8 * axis,
                       is_stored ? H5T_IEEE_F32LE : H5T_NATIVE_DOUBLE));
    return type;
}

static void
run_compound(int variant __attribute__((unused)))
{
    const size_t count = scaled(2000000);
    struct particle *values = allocate(count, sizeof *values), *read_back = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = (struct particle){(double)i, 0.5, -(double)i, (float)(i % 7), (int)i};
    hid_t in_memory = particle_type(false), stored = particle_type(true);
    write_and_read(in_memory, stored, count, 0, UNFILTERED, values, read_back);
    VERIFY(memcmp((void *)values, (void *)read_back, count * sizeof *values) == 0);
    MUST(H5Tclose(in_memory) | H5Tclose(stored));
    free(values);
    free(read_back);
}

static void
run_strings(int variant __attribute__((unused)))
{
    enum {
        TEXT_NBYTES = 48
    };
    const size_t count = scaled(300000);
    char *texts = allocate(count, TEXT_NBYTES), **values = allocate(count, sizeof *values),
         **read_back = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        snprintf(values[i] = texts + i * TEXT_NBYTES, TEXT_NBYTES, "sample %0*zu", (int)(i % 30), i);
    hid_t type = MUST(H5Tcopy(H5T_C_S1));
    MUST(H5Tset_size(type, H5T_VARIABLE));
    write_and_read(type, type, count, 0, UNFILTERED, values, read_back);
    for (size_t i = 0; i < count; i++) {
        VERIFY(strcmp(values[i], read_back[i]) == 0);
        H5free_memory(read_back[i]);
    }
    MUST(H5Tclose(type));
    free(texts);
    free(values);
    free(read_back);
}

/* One short row in each call: into a contiguous dataset, or appended to one that grows. */
static void
run_rows(int appends)
{
    enum {
        WIDTH = 8
    };
    const hsize_t count = scaled(appends ? 50000 : 200000), row[2] = {1, WIDTH};
    hid_t memory_space = MUST(H5Screate_simple(2, row, NULL));
    for (int is_write = 1; is_write >= 0; is_write--) {
        hid_t file = is_write ? create_file() : open_file();
        const double started = start_clock();
        hid_t dataset =
            is_write ? create_dataset(file, "rows", H5T_NATIVE_DOUBLE, 2, (hsize_t[]){appends ? 0 : count, WIDTH},
                                      appends ? (hsize_t[]){256, WIDTH} : NULL, UNFILTERED)
                     : MUST(H5Dopen2(file, "rows", H5P_DEFAULT));
        hid_t space = MUST(H5Dget_space(dataset));
        for (hsize_t i = 0; i < count; i++) {
            double values[WIDTH] = {is_write ? (double)i : -1};
            if (appends && is_write) {
                MUST(H5Dset_extent(dataset, (hsize_t[]){i + 1, WIDTH}) | H5Sclose(space));
                space = MUST(H5Dget_space(dataset));
            }
            MUST(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){i, 0}, NULL, row, NULL));
            MUST(is_write ? H5Dwrite(dataset, H5T_NATIVE_DOUBLE, memory_space, space, H5P_DEFAULT, values)
                          : H5Dread(dataset, H5T_NATIVE_DOUBLE, memory_space, space, H5P_DEFAULT, values));
            VERIFY(values[0] == (double)i);
        }
        MUST(H5Sclose(space));
        close_both(dataset, file);
        report(is_write ? "write" : "read", started);
    }
    MUST(H5Sclose(memory_space));
}

static void
read_selected(const char *phase, hid_t space, int ndims, const hsize_t *memory_dims, int *values)
{
    hid_t memory_space = MUST(H5Screate_simple(ndims, memory_dims, NULL)), file;
    const double started = start_clock();
    hid_t dataset = MUST(H5Dopen2(file = open_file(), "grid", H5P_DEFAULT));
    MUST(H5Dread(dataset, H5T_NATIVE_INT, memory_space, space, H5P_DEFAULT, values));
    close_both(dataset, file);
    report(phase, started);
    MUST(H5Sclose(memory_space));
}

static void
run_selections(int variant __attribute__((unused)))
{
    const hsize_t side = scaled(2048), dims[2] = {side, side}, count[2] = {side / 2, side / 3}, npoints = side * 100;
    int *values = allocate(side * side, sizeof *values);
    for (size_t i = 0; i < side * side; i++)
        values[i] = (int)i;
    hid_t file = create_file(),
          dataset = create_dataset(file, "grid", H5T_NATIVE_INT, 2, dims, (hsize_t[]){128, 128}, UNFILTERED);
    MUST(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    close_both(dataset, file);
    hid_t space = MUST(H5Screate_simple(2, dims, NULL));
    MUST(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){1, 2}, (hsize_t[]){2, 3}, count, NULL));
    read_selected("strided read", space, 2, count, values);
    for (size_t i = 0; i < count[0] * count[1]; i++)
        VERIFY((size_t)values[i] == (1 + i / count[1] * 2) * side + 2 + i % count[1] * 3);
    hsize_t *points = allocate(2 * npoints, sizeof *points);
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * npoints; i++)
        points[i] = next_random(&seed) % side;
    MUST(H5Sselect_elements(space, H5S_SELECT_SET, npoints, points));
    read_selected("point read", space, 1, &npoints, values);
    for (size_t i = 0; i < npoints; i++)
        VERIFY((size_t)values[i] == points[2 * i] * side + points[2 * i + 1]);
    MUST(H5Sclose(space));
    free(points);
    free(values);
}

struct reader {
    hid_t dataset;
    float *values;
    pthread_t thread;
};

static void *
read_whole(void *data)
{
    const struct reader *reader = data;
    MUST(H5Dread(reader->dataset, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, reader->values));
    return NULL;
}

static void
run_threads(int variant __attribute__((unused)))
{
    const hsize_t count = scaled(4 << 20);
    float *values = allocate(count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = field_value(i);
    struct reader readers[2];
    hid_t file = create_file();
    for (int i = 0; i < 2; i++) {
        readers[i] = (struct reader){.dataset = create_dataset(file, i ? "b" : "a", H5T_NATIVE_FLOAT, 1, &count,
                                                               (hsize_t[]){1 << 16}, SHUFFLE_AND_LEVEL_4),
                                     .values = allocate(count, sizeof *values)};
        MUST(H5Dwrite(readers[i].dataset, H5T_NATIVE_FLOAT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        MUST(H5Dclose(readers[i].dataset));
    }
    MUST(H5Fclose(file));
    const double started = start_clock();
    file = open_file();
    for (int i = 0; i < 2; i++) {
        readers[i].dataset = MUST(H5Dopen2(file, i ? "b" : "a", H5P_DEFAULT));
        VERIFY(pthread_create(&readers[i].thread, NULL, read_whole, &readers[i]) == 0);
    }
    for (int i = 0; i < 2; i++) {
        pthread_join(readers[i].thread, NULL);
        MUST(H5Dclose(readers[i].dataset));
    }
    MUST(H5Fclose(file));
    report("read", started);
    for (int i = 0; i < 2; i++) {
        VERIFY(memcmp((void *)values, (void *)readers[i].values, count * sizeof *values) == 0);
        free(readers[i].values);
    }
    free(values);
}

const struct bench_case value_cases[] = {
    {"tiny transfers", run_rows, false},
    {"appending rows", run_rows, true},
    {"strings", run_strings, 0},
    {"selections", run_selections, 0},
    {"small chunks", run_whole, SMALL_CHUNKS},
    {"gzip", run_whole, GZIP},
    {"gzip level 1", run_whole, GZIP_LEVEL_1},
    {"gzip in two threads", run_threads, 0},
    {"float to double", run_whole, TO_DOUBLE},
    {"int to short", run_whole, TO_SHORT},
    {"byte order", run_whole, TO_BIG_ENDIAN},
    {"compound", run_compound, 0},
    {"large", run_whole, PLAIN},
    {0},
};
