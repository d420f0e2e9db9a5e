/* The serial cases that are about many objects. */
#include "bench.h"

enum {
    SMALL_COUNT = 16,
    GROUP_COUNT = 200
};

static hid_t
group_for(hid_t file, hid_t current, size_t i, bool creates)
{
    if (i % GROUP_COUNT)
        return current;
    char name[32];
    snprintf(name, sizeof name, "group%zu", i / GROUP_COUNT);
    if (i)
        MUST(H5Gclose(current));
    return MUST(creates ? H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)
                        : H5Gopen2(file, name, H5P_DEFAULT));
}

static void
move_small_datasets(size_t count, bool is_write)
{
    hid_t space = MUST(H5Screate_simple(1, (hsize_t[]){SMALL_COUNT}, NULL)), group = -1;
    hid_t file = is_write ? create_file() : open_file();
    const double started = start_clock();
    for (size_t i = 0; i < count; i++) {
        char name[32];
        int values[SMALL_COUNT] = {is_write ? (int)i : -1};
        snprintf(name, sizeof name, "dataset%zu", i);
        group = group_for(file, group, i, is_write);
        hid_t dataset =
            MUST(is_write ? H5Dcreate2(group, name, H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)
                          : H5Dopen2(group, name, H5P_DEFAULT));
        MUST(is_write ? H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values)
                      : H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        VERIFY(values[0] == (int)i);
        MUST(H5Dclose(dataset));
    }
    MUST(H5Gclose(group));
    MUST(H5Fclose(file));
    report(is_write ? "write" : "read", started);
    MUST(H5Sclose(space));
}

static herr_t
count_link(hid_t group, const char *name, const H5L_info_t *info, void *count)
{
    (void)info;
    if (name[0] == 'g')
        return H5Literate_by_name(group, name, H5_INDEX_NAME, H5_ITER_INC, NULL, count_link, count, H5P_DEFAULT);
    ++*(size_t *)count;
    return 0;
}

static herr_t
count_object(hid_t root, const char *name, const H5O_info_t *info, void *count)
{
    (void)root, (void)name;
    *(size_t *)count += info->type == H5O_TYPE_DATASET;
    return 0;
}

static void
run_small_datasets(int variant __attribute__((unused)))
{
    const size_t count = scaled(20000);
    move_small_datasets(count, true);
    report_size();
    move_small_datasets(count, false);
    for (int visits = 0; visits <= 1; visits++) {
        size_t found = 0;
        const double started = start_clock();
        hid_t file = open_file();
#if H5_VERSION_GE(1, 12, 0)
        MUST(visits ? H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, count_object, &found, H5O_INFO_BASIC) : 0);
#else
        MUST(visits ? H5Ovisit2(file, H5_INDEX_NAME, H5_ITER_INC, count_object, &found, H5O_INFO_BASIC) : 0);
#endif
        MUST(visits ? 0 : H5Literate(file, H5_INDEX_NAME, H5_ITER_INC, NULL, count_link, &found));
        MUST(H5Fclose(file));
        report(visits ? "H5Ovisit" : "H5Literate", started);
        VERIFY(found == count);
    }
}

/* Twenty attributes on each of many groups. */
static void
run_attributes(int variant __attribute__((unused)))
{
    const size_t count = scaled(100000), each = 20;
    hid_t scalar = MUST(H5Screate(H5S_SCALAR)), group = -1;
    for (int is_write = 1; is_write >= 0; is_write--) {
        hid_t file = is_write ? create_file() : open_file();
        const double started = start_clock();
        for (size_t i = 0; i < count; i++) {
            const char name[] = {'v', 'a', 'l', 'u', 'e', '_', (char)('a' + i % each), '\0'};
            double value = is_write ? (double)i : -1;
            group = i % each ? group : group_for(file, group, i / each * GROUP_COUNT, is_write);
            hid_t attribute =
                MUST(is_write ? H5Acreate2(group, name, H5T_NATIVE_DOUBLE, scalar, H5P_DEFAULT, H5P_DEFAULT)
                              : H5Aopen(group, name, H5P_DEFAULT));
            MUST(is_write ? H5Awrite(attribute, H5T_NATIVE_DOUBLE, &value)
                          : H5Aread(attribute, H5T_NATIVE_DOUBLE, &value));
            VERIFY(value == (double)i);
            MUST(H5Aclose(attribute));
        }
        MUST(H5Gclose(group));
        MUST(H5Fclose(file));
        report(is_write ? "write" : "read", started);
    }
    report_size();
    MUST(H5Sclose(scalar));
}

const struct bench_case object_cases[] = {
    {"small datasets", run_small_datasets, 0},   {"attributes", run_attributes, 0},
    {"flushes", run_flushed_datasets, 1},        {"large flushes", run_flushed_datasets, 1000},
    {"flushed appends", run_flushed_appends, 0}, {0},
};
