/*
 * A writer that works in steps, and a reader that knows what a file must hold after each. A step deletes an old group,
 * makes a new one with attributes, values and strings, and appends to a plain and a compressed dataset. Both report
 * failures by their result, so that they can be run while writes or allocations fail.
 */
#ifndef TEST_FILE_WORKLOAD_H
#define TEST_FILE_WORKLOAD_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <hdf5.h>

enum {
    ROWS_PER_STEP = 30,
    CHUNK_ROWS = 20,
    NATTRIBUTES = 10,
    NSTRINGS = 4,
    MAX_VALUES = 12000,
    GROUP_LIFE = 2 /* steps */
};

struct workload {
    hid_t file, dxpl;
    int part, nparts; /* of each transfer, for a process that is one of several */
    const char *failed;
    hid_t ids[64];
    size_t nids;
};

/* Notes the first call that fails, and skips all after it. */
#define ATTEMPT(call) (work->failed ? -1 : workload_note(work, (int64_t)(call), #call))
#define OPEN(call)    workload_keep(work, ATTEMPT(call))
#define EXPECT(truth) ATTEMPT((truth) ? 0 : -1)

static inline int64_t
workload_note(struct workload *work, int64_t result, const char *call)
{
    if (result < 0 && !work->failed)
        work->failed = call;
    return result;
}

static inline hid_t
workload_keep(struct workload *work, hid_t id)
{
    if (id >= 0)
        work->ids[work->nids++] = id;
    return id;
}

static inline bool
workload_close_all(struct workload *work)
{
    while (work->nids)
        workload_note(work, H5Idec_ref(work->ids[--work->nids]), "closing");
    return !work->failed;
}

static inline int
workload_value(int step, int index)
{
    return (int)((unsigned)(step + 1) * 2654435761u % 100000u) + index * (step + 3);
}

/* Now and then so many that deleting them makes the library commit by itself. */
static inline int
workload_nvalues(int step)
{
    return step % 3 == 1 ? MAX_VALUES : 100 + 37 * (step % 50);
}

static inline hid_t
workload_space(struct workload *work, hsize_t size, hsize_t max_size)
{
    return OPEN(H5Screate_simple(1, &size, &max_size));
}

static inline hid_t
workload_string_type(struct workload *work)
{
    hid_t type = OPEN(H5Tcopy(H5T_C_S1));
    ATTEMPT(H5Tset_size(type, H5T_VARIABLE));
    return type;
}

static inline void
workload_write(struct workload *work, hid_t dataset, hid_t type, hsize_t start, hsize_t count, const void *values)
{
    hsize_t first = count * (hsize_t)work->part / (hsize_t)work->nparts;
    hsize_t own = count * (hsize_t)(work->part + 1) / (hsize_t)work->nparts - first;
    hid_t in_memory = workload_space(work, count, count), in_file = OPEN(H5Dget_space(dataset));
    start += first;
    ATTEMPT(H5Sselect_hyperslab(in_memory, H5S_SELECT_SET, &first, NULL, &own, NULL));
    ATTEMPT(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &start, NULL, &own, NULL));
    ATTEMPT(H5Dwrite(dataset, type, in_memory, in_file, work->dxpl, values));
}

static inline void
workload_append(struct workload *work, const char *name, bool is_compressed, int step, const int *values)
{
    hsize_t chunk = CHUNK_ROWS, size = (hsize_t)(step + 1) * ROWS_PER_STEP;
    if (step == 0) {
        hid_t dcpl = OPEN(H5Pcreate(H5P_DATASET_CREATE)), space = workload_space(work, 0, H5S_UNLIMITED);
        ATTEMPT(H5Pset_chunk(dcpl, 1, &chunk));
        if (is_compressed)
            ATTEMPT(H5Pset_deflate(dcpl, 1));
        OPEN(H5Dcreate2(work->file, name, H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    }
    hid_t dataset = OPEN(H5Dopen2(work->file, name, H5P_DEFAULT));
    ATTEMPT(H5Dset_extent(dataset, &size));
    workload_write(work, dataset, H5T_NATIVE_INT, size - ROWS_PER_STEP, ROWS_PER_STEP, values);
}

static inline bool
workload_step(struct workload *work, int step)
{
    static int values[MAX_VALUES];
    char name[32], texts[NSTRINGS][64];
    const char *strings[NSTRINGS];
    for (int i = 0; i < MAX_VALUES; i++)
        values[i] = workload_value(step, i);
    snprintf(name, sizeof name, "step %d", step - GROUP_LIFE);
    if (step >= GROUP_LIFE)
        ATTEMPT(H5Ldelete(work->file, name, H5P_DEFAULT));
    snprintf(name, sizeof name, "step %d", step);
    hid_t group = OPEN(H5Gcreate2(work->file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    hid_t scalar = OPEN(H5Screate(H5S_SCALAR));
    for (int i = 0; i < NATTRIBUTES; i++) {
        snprintf(name, sizeof name, "attribute %d", i);
        hid_t attribute = OPEN(H5Acreate2(group, name, H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT));
        ATTEMPT(H5Awrite(attribute, H5T_NATIVE_INT, &values[i]));
    }
    hsize_t count = (hsize_t)workload_nvalues(step);
    hid_t space = workload_space(work, count, count);
    hid_t dataset = OPEN(H5Dcreate2(group, "values", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    workload_write(work, dataset, H5T_NATIVE_INT, 0, count, values);
    for (int i = 0; i < NSTRINGS; i++) {
        snprintf(texts[i], sizeof texts[i], "string %0*d", 8 * i + 1, values[i]);
        strings[i] = texts[i];
    }
    hid_t type = workload_string_type(work);
    space = workload_space(work, NSTRINGS, NSTRINGS);
    dataset = OPEN(H5Dcreate2(group, "strings", type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    workload_write(work, dataset, type, 0, NSTRINGS, strings);
    workload_append(work, "plain", false, step, values);
    workload_append(work, "compressed", true, step, values);
    return workload_close_all(work);
}

static inline void
workload_expect_values(struct workload *work, hid_t dataset, hsize_t start, hsize_t count, int step)
{
    static int values[MAX_VALUES];
    hid_t in_memory = workload_space(work, count, count), in_file = OPEN(H5Dget_space(dataset));
    ATTEMPT(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &start, NULL, &count, NULL));
    ATTEMPT(H5Dread(dataset, H5T_NATIVE_INT, in_memory, in_file, H5P_DEFAULT, values));
    for (int i = 0; i < (int)count; i++)
        EXPECT(values[i] == workload_value(step, i));
}

static inline void
workload_expect_group(struct workload *work, const char *group_name, int step)
{
    hid_t group = OPEN(H5Gopen2(work->file, group_name, H5P_DEFAULT));
    char text[64], *strings[NSTRINGS] = {0};
    for (int i = 0, value = 0; i < NATTRIBUTES; i++) {
        snprintf(text, sizeof text, "attribute %d", i);
        hid_t attribute = OPEN(H5Aopen(group, text, H5P_DEFAULT));
        ATTEMPT(H5Aread(attribute, H5T_NATIVE_INT, &value));
        EXPECT(value == workload_value(step, i));
    }
    workload_expect_values(work, OPEN(H5Dopen2(group, "values", H5P_DEFAULT)), 0, (hsize_t)workload_nvalues(step),
                           step);
    hid_t dataset = OPEN(H5Dopen2(group, "strings", H5P_DEFAULT)), type = workload_string_type(work);
    ATTEMPT(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, strings));
    for (int i = 0; i < NSTRINGS; i++) {
        snprintf(text, sizeof text, "string %0*d", 8 * i + 1, workload_value(step, i));
        EXPECT(strings[i] && strcmp(strings[i], text) == 0);
        free(strings[i]);
    }
}

static inline herr_t
workload_visit(hid_t root, const char *name, const H5O_info2_t *info, void *data)
{
    (void)root, (void)name, (void)info, (void)data;
    return 0;
}

/* Whether the file holds the first steps. If the next may have begun, so may the deletion that it starts with. */
static inline bool
workload_check(struct workload *work, int nsteps, bool next_may_have_begun)
{
    ATTEMPT(H5Ovisit3(work->file, H5_INDEX_NAME, H5_ITER_INC, workload_visit, NULL, H5O_INFO_ALL));
    for (int step = 0; step < nsteps; step++) {
        char name[32];
        snprintf(name, sizeof name, "step %d", step);
        bool exists = ATTEMPT(H5Lexists(work->file, name, H5P_DEFAULT)) > 0;
        if (step + GROUP_LIFE != nsteps || !next_may_have_begun)
            EXPECT(exists == (step + GROUP_LIFE >= nsteps));
        if (exists)
            workload_expect_group(work, name, step);
        for (int i = 0; i < 2; i++)
            workload_expect_values(work, OPEN(H5Dopen2(work->file, i ? "plain" : "compressed", H5P_DEFAULT)),
                                   (hsize_t)step * ROWS_PER_STEP, ROWS_PER_STEP, step);
        workload_close_all(work);
    }
    return workload_close_all(work);
}

static inline struct workload
workload_alone(hid_t file)
{
    return (struct workload){.file = file, .nparts = 1, .failed = file < 0 ? "opening the file" : NULL};
}

static const char *const workload_settings[] = {"earliest",  "latest", "persistent", "paged",
                                                "unmanaged", "narrow", "shared",     "aligned"};

/* Makes new lists for one of those, or for "image", with which stock stores a cache image. */
static inline bool
workload_lists(const char *setting, hid_t *fcpl, hid_t *fapl)
{
    struct workload lists = {0}, *work = &lists;
    *fcpl = ATTEMPT(H5Pcreate(H5P_FILE_CREATE));
    *fapl = ATTEMPT(H5Pcreate(H5P_FILE_ACCESS));
    if (!strcmp(setting, "latest") || !strcmp(setting, "paged"))
        ATTEMPT(H5Pset_libver_bounds(*fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST));
    if (!strcmp(setting, "persistent"))
        ATTEMPT(H5Pset_file_space_strategy(*fcpl, H5F_FSPACE_STRATEGY_FSM_AGGR, true, 1));
    if (!strcmp(setting, "paged"))
        ATTEMPT(H5Pset_file_space_strategy(*fcpl, H5F_FSPACE_STRATEGY_PAGE, true, 1));
    if (!strcmp(setting, "unmanaged"))
        ATTEMPT(H5Pset_file_space_strategy(*fcpl, H5F_FSPACE_STRATEGY_NONE, false, 1));
    if (!strcmp(setting, "narrow")) {
        ATTEMPT(H5Pset_sizes(*fcpl, 4, 8));
        ATTEMPT(H5Pset_userblock(*fcpl, 1024));
        ATTEMPT(H5Pset_istore_k(*fcpl, 2));
    }
    if (!strcmp(setting, "shared")) {
        ATTEMPT(H5Pset_shared_mesg_nindexes(*fcpl, 1));
        ATTEMPT(H5Pset_shared_mesg_index(*fcpl, 0, H5O_SHMESG_DTYPE_FLAG, 1));
        ATTEMPT(H5Pset_sym_k(*fcpl, 2, 2));
    }
    if (!strcmp(setting, "image")) {
        ATTEMPT(H5Pset_libver_bounds(*fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST));
        ATTEMPT(H5Pset_mdc_image_config(*fapl, &(H5AC_cache_image_config_t){1, true, false, -1}));
    }
    if (!strcmp(setting, "aligned"))
        ATTEMPT(H5Pset_alignment(*fapl, 300, 512));
    return !work->failed;
}

#endif
