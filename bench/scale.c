/*
 * One large case, timed: "scale links|attributes|chunks|bytes COUNT default|latest FILE". It writes the file, reads all
 * of it back and checks it, and prints the seconds of each step, the peak memory and the file's size.
 */
#include <hdf5.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>

#define OK(call) check((int64_t)(call), #call)

enum {
    SLAB_NELEMENTS = 1 << 21,
    CHUNK_NELEMENTS = 4,
    /* Steps through the numbers in a scattered order; it is a prime above any count. */
    SCATTER = 1000000007
};

static int64_t
check(int64_t result, const char *call)
{
    if (result < 0) {
        fprintf(stderr, "failed: %s\n", call);
        exit(1);
    }
    return result;
}

static void
expect(bool holds, const char *what)
{
    check(holds ? 0 : -1, what);
}

static const char *
name_of(uint64_t number)
{
    static char name[32];
    snprintf(name, sizeof name, "item%llu", (unsigned long long)number);
    return name;
}

static void
write_links(hid_t file, uint64_t count)
{
    hid_t group = OK(H5Gcreate2(file, "links", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    hid_t target = OK(H5Gcreate2(file, "target", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    for (uint64_t i = 0; i < count; i++)
        OK(H5Olink(target, group, name_of(i), H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Gclose(target));
    OK(H5Gclose(group));
}

static void
read_links(hid_t file, uint64_t count)
{
    hid_t group = OK(H5Gopen2(file, "links", H5P_DEFAULT));
    for (uint64_t i = 0; i < count; i++)
        expect(H5Lexists(group, name_of(i * SCATTER % count), H5P_DEFAULT) > 0, "a link exists");
    OK(H5Gclose(group));
}

static herr_t
add_link(hid_t group, const char *name, const H5L_info2_t *info, void *sum)
{
    (void)group, (void)info;
    *(uint64_t *)sum += strtoull(name + 4, NULL, 10) + 1;
    return 0;
}

static void
list_links(hid_t file, uint64_t count)
{
    uint64_t sum = 0;
    OK(H5Literate_by_name2(file, "links", H5_INDEX_NAME, H5_ITER_INC, NULL, add_link, &sum, H5P_DEFAULT));
    expect(sum == count * (count + 1) / 2, "all links are listed");
}

static void
delete_links(hid_t file, uint64_t count)
{
    hid_t group = OK(H5Gopen2(file, "links", H5P_DEFAULT));
    for (uint64_t i = 0; i < count; i++)
        OK(H5Ldelete(group, name_of(i * SCATTER % count), H5P_DEFAULT));
    OK(H5Gclose(group));
}

static void
write_attributes(hid_t file, uint64_t count)
{
    hid_t space = OK(H5Screate(H5S_SCALAR));
    for (uint64_t i = 0; i < count; i++) {
        hid_t attribute = OK(H5Acreate2(file, name_of(i), H5T_NATIVE_UINT64, space, H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Awrite(attribute, H5T_NATIVE_UINT64, &i));
        OK(H5Aclose(attribute));
    }
    OK(H5Sclose(space));
}

static void
read_attributes(hid_t file, uint64_t count)
{
    for (uint64_t i = 0, value; i < count; i++) {
        hid_t attribute = OK(H5Aopen(file, name_of(i * SCATTER % count), H5P_DEFAULT));
        OK(H5Aread(attribute, H5T_NATIVE_UINT64, &value));
        expect(value == i * SCATTER % count, "an attribute has its value");
        OK(H5Aclose(attribute));
    }
}

static herr_t
add_attribute(hid_t object, const char *name, const H5A_info_t *info, void *sum)
{
    (void)info;
    return add_link(object, name, NULL, sum);
}

static void
list_attributes(hid_t file, uint64_t count)
{
    uint64_t sum = 0;
    OK(H5Aiterate2(file, H5_INDEX_NAME, H5_ITER_INC, NULL, add_attribute, &sum));
    expect(sum == count * (count + 1) / 2, "all attributes are listed");
}

static void
delete_attributes(hid_t file, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        OK(H5Adelete(file, name_of(i * SCATTER % count)));
}

/* Writes or checks, slab by slab, a dataset in which each element is its own position. */
static void
move_values(hid_t dataset, hsize_t nelements, hsize_t slab_nelements, bool writes)
{
    static uint64_t values[SLAB_NELEMENTS];
    hid_t space = OK(H5Dget_space(dataset));
    for (hsize_t start = 0, count; start < nelements; start += count) {
        count = nelements - start < slab_nelements ? nelements - start : slab_nelements;
        hid_t memory = OK(H5Screate_simple(1, &count, NULL));
        OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, NULL, &count, NULL));
        for (hsize_t i = 0; writes && i < count; i++)
            values[i] = start + i;
        OK(writes ? H5Dwrite(dataset, H5T_NATIVE_UINT64, memory, space, H5P_DEFAULT, values)
                  : H5Dread(dataset, H5T_NATIVE_UINT64, memory, space, H5P_DEFAULT, values));
        for (hsize_t i = 0; i < count; i++)
            expect(values[i] == start + i, "an element has its value");
        OK(H5Sclose(memory));
    }
    OK(H5Sclose(space));
    OK(H5Dclose(dataset));
}

static hid_t
create_values(hid_t file, hsize_t nelements, bool is_chunked)
{
    hid_t space = OK(H5Screate_simple(1, &nelements, is_chunked ? &(hsize_t){H5S_UNLIMITED} : NULL));
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    if (is_chunked)
        OK(H5Pset_chunk(dcpl, 1, &(hsize_t){CHUNK_NELEMENTS}));
    hid_t dataset = OK(H5Dcreate2(file, "values", H5T_NATIVE_UINT64, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Pclose(dcpl));
    OK(H5Sclose(space));
    return dataset;
}

static void
write_chunks(hid_t file, uint64_t count)
{
    move_values(create_values(file, count * CHUNK_NELEMENTS, true), count * CHUNK_NELEMENTS, 4096, true);
}

static void
read_chunks(hid_t file, uint64_t count)
{
    move_values(OK(H5Dopen2(file, "values", H5P_DEFAULT)), count * CHUNK_NELEMENTS, 4096, false);
}

static void
write_bytes(hid_t file, uint64_t count)
{
    move_values(create_values(file, count / 8, false), count / 8, SLAB_NELEMENTS, true);
}

static void
read_bytes(hid_t file, uint64_t count)
{
    move_values(OK(H5Dopen2(file, "values", H5P_DEFAULT)), count / 8, SLAB_NELEMENTS, false);
}

static void
delete_values(hid_t file, uint64_t count)
{
    (void)count;
    OK(H5Ldelete(file, "values", H5P_DEFAULT));
}

enum step {
    STEP_WRITE,
    STEP_READ,
    STEP_LIST,
    STEP_DELETE,
    STEP_COUNT
};

static const struct {
    const char *name;
    void (*steps[STEP_COUNT])(hid_t file, uint64_t count);
} cases[] = {{"links", {write_links, read_links, list_links, delete_links}},
             {"attributes", {write_attributes, read_attributes, list_attributes, delete_attributes}},
             {"chunks", {write_chunks, read_chunks, NULL, delete_values}},
             {"bytes", {write_bytes, read_bytes, NULL, delete_values}}};

static double
seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int
main(int argc, char **argv)
{
    static const char *const step_names[] = {"write", "read", "list", "delete"};
    size_t chosen = 0, ncases = sizeof cases / sizeof *cases;
    while (argc == 5 && chosen < ncases && strcmp(argv[1], cases[chosen].name) != 0)
        chosen++;
    if (argc != 5 || chosen == ncases) {
        fprintf(stderr, "usage: scale links|attributes|chunks|bytes COUNT default|latest FILE\n");
        return 2;
    }
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    if (strcmp(argv[3], "latest") == 0)
        OK(H5Pset_libver_bounds(fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST));
    struct stat written = {0};
    printf("%-10s %10s %-7s", argv[1], argv[2], argv[3]);
    for (enum step step = 0; step < STEP_COUNT; step++) {
        if (!cases[chosen].steps[step])
            continue;
        double start = seconds();
        hid_t file =
            OK(step == STEP_WRITE ? H5Fcreate(argv[4], H5F_ACC_TRUNC, H5P_DEFAULT, fapl)
                                  : H5Fopen(argv[4], step == STEP_DELETE ? H5F_ACC_RDWR : H5F_ACC_RDONLY, fapl));
        cases[chosen].steps[step](file, strtoull(argv[2], NULL, 10));
        OK(H5Fclose(file));
        printf("  %s %7.3f s", step_names[step], seconds() - start);
        if (step == STEP_WRITE)
            OK(stat(argv[4], &written));
    }
    struct rusage usage;
    OK(getrusage(RUSAGE_SELF, &usage));
    printf("  memory %4ld MB  file %.1f MB\n", usage.ru_maxrss / 1000, (double)written.st_size / 1e6);
    OK(H5Pclose(fapl));
    return remove(argv[4]) != 0;
}
