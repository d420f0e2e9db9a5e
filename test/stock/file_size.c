/* Makes files by everyday sequences of calls, in the default and the latest format, and prints their sizes. */
#include <stdio.h>
#include <sys/stat.h>

#include "check.h"

static const char *const path = "size.h5";
static hid_t fapl, string;

static const char *
numbered(const char *prefix, unsigned number)
{
    static char name[64];
    snprintf(name, sizeof name, "%s%u", prefix, number);
    return name;
}

static hid_t
group(hid_t parent, const char *name)
{
    return OK(H5Gcreate2(parent, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
}

static void
attribute(hid_t object, const char *name, hsize_t count)
{
    static int values[4000];
    const char *text = "metres per second";
    hid_t space = OK(count > 1 ? H5Screate_simple(1, &count, NULL) : H5Screate(H5S_SCALAR));
    hid_t id = OK(H5Acreate2(object, name, count ? H5T_NATIVE_INT : string, space, H5P_DEFAULT, H5P_DEFAULT));
    for (hsize_t i = 0; i < count; i++)
        values[i]++;
    OK(count ? H5Awrite(id, H5T_NATIVE_INT, values) : H5Awrite(id, string, &text));
    OK(H5Aclose(id));
    OK(H5Sclose(space));
}

static hid_t
dataset(hid_t parent, const char *name, hsize_t count, hsize_t chunk)
{
    static const int values[40000];
    hid_t space = OK(H5Screate_simple(1, &count, chunk ? &(hsize_t){H5S_UNLIMITED} : NULL));
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    if (chunk)
        OK(H5Pset_chunk(dcpl, 1, &chunk));
    hid_t id = OK(H5Dcreate2(parent, name, H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Dwrite(id, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Pclose(dcpl));
    OK(H5Sclose(space));
    return id;
}

static void
reopen(hid_t *file)
{
    OK(H5Fclose(*file));
    *file = OK(H5Fopen(path, H5F_ACC_RDWR, fapl));
}

static void
empty(hid_t *file)
{
    (void)file;
}

static void
one_dataset(hid_t *file)
{
    hid_t id = dataset(*file, "data", 100, 0);
    attribute(id, "units", 0);
    OK(H5Dclose(id));
}

static void
groups(hid_t *file)
{
    for (unsigned i = 0; i < 2000; i++)
        OK(H5Gclose(group(*file, numbered("group", i))));
}

static void
datasets(hid_t *file)
{
    for (unsigned i = 0; i < 2000; i++)
        OK(H5Dclose(dataset(*file, numbered("data", i), 1 + i % 50, 0)));
}

static void
chunked_datasets(hid_t *file)
{
    for (unsigned i = 0; i < 100; i++)
        OK(H5Dclose(dataset(*file, numbered("data", i), i ? 10 * i : 40000, 8)));
}

static void
annotated_steps(hid_t *file)
{
    for (unsigned step = 0; step < 100; step++) {
        hid_t parent = group(*file, numbered("step", step));
        for (unsigned i = 0; i < step % 14; i++) {
            hid_t id = dataset(parent, numbered("field", i), 10, 0);
            for (unsigned j = 0; j < i; j++)
                attribute(id, numbered("property", j), j % 4);
            OK(H5Dclose(id));
            attribute(parent, numbered("note", i), 1);
        }
        OK(H5Gclose(parent));
    }
}

static void
attributes_in_turn(hid_t *file)
{
    hid_t ids[200];
    for (unsigned i = 0; i < COUNT_OF(ids); i++)
        ids[i] = group(*file, numbered("group", i));
    for (unsigned j = 0; j < 20; j++)
        for (unsigned i = 0; i < COUNT_OF(ids); i++)
            attribute(ids[i], numbered("property", j), 1 + j % 3);
    for (unsigned i = 0; i < COUNT_OF(ids); i++)
        OK(H5Gclose(ids[i]));
}

static void
many_attributes(hid_t *file)
{
    for (unsigned i = 0; i < 2000; i++)
        attribute(*file, numbered("property", i), 1);
}

static void
large_attributes(hid_t *file)
{
    for (unsigned i = 0; i < 300; i++)
        attribute(*file, numbered("property", i), 1 + i * 37 % 2000);
}

static void
soft_links(hid_t *file)
{
    for (unsigned i = 0; i < 10000; i++)
        OK(H5Lcreate_soft("/somewhere/else", *file, numbered("link", i * 7919 % 10000), H5P_DEFAULT, H5P_DEFAULT));
}

static void
write_strings(hid_t file, hsize_t count, hsize_t piece, size_t max_length, unsigned times)
{
    static char letters[5000];
    static const char *texts[20000];
    memset(letters, 'x', max_length);
    letters[max_length] = '\0';
    hid_t space = OK(H5Screate_simple(1, &count, NULL));
    hid_t id = OK(H5Dcreate2(file, "texts", string, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    for (uint64_t seed = 1; times--;) {
        for (hsize_t i = 0; i < count; i++)
            texts[i] = letters + random_below(&seed, max_length);
        for (hsize_t start = 0; start < count; start += piece) {
            OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, NULL, &piece, NULL));
            OK(H5Dwrite(id, string, space, space, H5P_DEFAULT, texts));
        }
    }
    OK(H5Dclose(id));
    OK(H5Sclose(space));
}

static void
short_strings(hid_t *file)
{
    write_strings(*file, 20000, 20000, 40, 1);
}

static void
long_strings(hid_t *file)
{
    write_strings(*file, 300, 300, 4999, 1);
}

static void
rewritten_strings(hid_t *file)
{
    write_strings(*file, 2000, 2000, 100, 10);
}

static void
flushed_steps(hid_t *file)
{
    for (unsigned i = 0; i < 300; i++) {
        OK(H5Dclose(dataset(*file, numbered("data", i), 20, 0)));
        attribute(*file, numbered("property", i), 1);
        OK(H5Fflush(*file, H5F_SCOPE_LOCAL));
    }
}

static void
reopened_steps(hid_t *file)
{
    for (unsigned i = 0; i < 200; i++) {
        OK(H5Dclose(dataset(*file, numbered("data", i), 20, 0)));
        attribute(*file, numbered("property", i), i % 5 ? 1 : 0);
        reopen(file);
    }
}

static void
replaced_datasets(hid_t *file)
{
    for (unsigned i = 0; i < 3000; i++) {
        hid_t id = dataset(*file, numbered("data", i), 1 + i % 300, i % 3 ? 0 : 64);
        attribute(id, "time", 1);
        OK(H5Dclose(id));
        if (i >= 200)
            OK(H5Ldelete(*file, numbered("data", i - 200), H5P_DEFAULT));
    }
}

#define WORKLOAD(name, shares) \
    {                          \
#name, name, shares    \
    }

int
main(void)
{
    static const struct {
        const char *name;
        void (*run)(hid_t *file);
        bool shares;
    } workloads[] = {
        WORKLOAD(empty, false),           WORKLOAD(one_dataset, false),      WORKLOAD(groups, false),
        WORKLOAD(datasets, false),        WORKLOAD(datasets, true),          WORKLOAD(chunked_datasets, false),
        WORKLOAD(annotated_steps, false), WORKLOAD(annotated_steps, true),   WORKLOAD(attributes_in_turn, false),
        WORKLOAD(many_attributes, false), WORKLOAD(large_attributes, false), WORKLOAD(soft_links, false),
        WORKLOAD(short_strings, false),   WORKLOAD(long_strings, false),     WORKLOAD(rewritten_strings, false),
        WORKLOAD(flushed_steps, false),   WORKLOAD(reopened_steps, false),   WORKLOAD(replaced_datasets, false)};
    string = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(string, H5T_VARIABLE));
    fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    for (int is_latest = 0; is_latest < 2; is_latest++) {
        OK(H5Pset_libver_bounds(fapl, is_latest ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
        for (size_t i = 0; i < COUNT_OF(workloads); i++) {
            hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
            if (workloads[i].shares) {
                OK(H5Pset_shared_mesg_nindexes(fcpl, 1));
                OK(H5Pset_shared_mesg_index(fcpl, 0, H5O_SHMESG_ALL_FLAG, 20));
            }
            hid_t file = OK(H5Fcreate(path, H5F_ACC_TRUNC, fcpl, fapl));
            workloads[i].run(&file);
            OK(H5Fclose(file));
            OK(H5Pclose(fcpl));
            struct stat status;
            OK(stat(path, &status));
            printf("%s%s/%s %lld\n", workloads[i].name, workloads[i].shares ? "/shared" : "",
                   is_latest ? "latest" : "default", (long long)status.st_size);
        }
    }
    OK(H5Pclose(fapl));
    return H5Tclose(string) < 0;
}
