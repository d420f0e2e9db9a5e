/*
 * Uses everything in a file that may be damaged, in any way that works, and ignores all errors.
 * Damage can name other files, so external links are not followed and values that may lie elsewhere are not touched.
 */
#ifndef TEST_DAMAGE_EXERCISE_H
#define TEST_DAMAGE_EXERCISE_H

#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXERCISE_MAX_NBYTES = 1 << 16,
    EXERCISE_MAX_STEPS = 400,
    EXERCISE_MAX_PATHS = 16
};

struct exercise {
    hid_t file, lapl;
    unsigned nsteps, nvalues_read;
    bool reaches_out;
    size_t npaths;
    char paths[EXERCISE_MAX_PATHS][64];
};

static inline herr_t
exercise_step(struct exercise *run)
{
    return ++run->nsteps > EXERCISE_MAX_STEPS;
}

static inline void
exercise_references(struct exercise *run, hid_t type, void *values)
{
    char file_name[64] = "", own_name[64] = "";
    if (H5Tequal(type, H5T_STD_REF_DSETREG) > 0)
        H5Sclose(H5Rget_region(run->file, H5R_DATASET_REGION, values));
    if (H5Tequal(type, H5T_STD_REF) > 0 && H5Rget_file_name(values, file_name, sizeof file_name) > 0 &&
        H5Fget_name(run->file, own_name, sizeof own_name) > 0 && strcmp(file_name, own_name) == 0) {
        H5Oclose(H5Ropen_object(values, H5P_DEFAULT, H5P_DEFAULT));
        if (!run->reaches_out)
            H5Sclose(H5Ropen_region(values, H5P_DEFAULT, H5P_DEFAULT));
    }
}

/* Reads the selected values of an attribute or a dataset, if they are few, and perhaps writes them back. */
static inline void
exercise_values(struct exercise *run, hid_t id, hid_t file_type, hid_t space, bool writes)
{
    bool is_attribute = H5Iget_type(id) == H5I_ATTR;
    hid_t type = H5Tget_native_type(file_type, H5T_DIR_DEFAULT);
    hssize_t count = H5Sget_select_npoints(space);
    size_t size = H5Tget_size(type);
    bool is_few = size && count > 0 && (size_t)count <= EXERCISE_MAX_NBYTES / size;
    hid_t memory = is_few ? H5Screate_simple(1, &(hsize_t){(hsize_t)count}, NULL) : H5I_INVALID_HID;
    if (memory >= 0) {
        void *values = calloc((size_t)count, size);
        if ((is_attribute ? H5Aread(id, type, values) : H5Dread(id, type, memory, space, H5P_DEFAULT, values)) >= 0) {
            run->nvalues_read++;
            exercise_references(run, type, values);
            if (writes)
                (void)(is_attribute ? H5Awrite(id, type, values)
                                    : H5Dwrite(id, type, memory, space, H5P_DEFAULT, values));
        }
        H5Treclaim(type, memory, H5P_DEFAULT, values);
        free(values);
        H5Sclose(memory);
    }
    H5Tclose(type);
    H5Tclose(file_type);
    H5Sclose(space);
}

static inline herr_t
exercise_attribute(hid_t object, const char *name, const H5A_info_t *info, void *run)
{
    (void)info;
    hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    if (attribute >= 0) {
        exercise_values(run, attribute, H5Aget_type(attribute), H5Aget_space(attribute), false);
        H5Aclose(attribute);
    }
    return exercise_step(run);
}

static inline bool
is_self_contained(hid_t dataset)
{
    hid_t dcpl = H5Dget_create_plist(dataset);
    size_t count = 0;
    bool is_contained = H5Pget_external_count(dcpl) == 0 &&
                        (H5Pget_layout(dcpl) != H5D_VIRTUAL || H5Pget_virtual_count(dcpl, &count) >= 0);
    for (size_t i = 0; is_contained && i < count; i++) {
        char name[16] = "";
        H5Pget_virtual_filename(dcpl, i, name, sizeof name);
        is_contained = strcmp(name, ".") == 0;
        /* The source must not be a path to anything that reaches out itself. */
        H5Pget_virtual_dsetname(dcpl, i, name, sizeof name);
        is_contained &= strcmp(name, "compact") == 0;
    }
    H5Pclose(dcpl);
    return is_contained;
}

static inline int
exercise_chunk(const hsize_t *offset, unsigned filter_mask, haddr_t addr, hsize_t nbytes, void *run)
{
    (void)offset, (void)filter_mask, (void)addr, (void)nbytes;
    return exercise_step(run);
}

/* Uses the first corner of the values. */
static inline void
exercise_dataset(struct exercise *run, hid_t dataset, bool writes)
{
    hid_t dcpl = H5Dget_create_plist(dataset);
    H5D_layout_t layout = H5Pget_layout(dcpl);
    H5Pclose(dcpl);
    if (!is_self_contained(dataset) || (layout == H5D_VIRTUAL && (writes || run->reaches_out)))
        return;
    hsize_t start[H5S_MAX_RANK] = {0}, dims[H5S_MAX_RANK], count[H5S_MAX_RANK], total = 1;
    hid_t space = H5Dget_space(dataset);
    int rank = H5Sget_simple_extent_dims(space, dims, NULL);
    bool is_whole = true;
    for (int i = 0; i < rank; i++) {
        count[i] = dims[i] < 9 && total < 1000 ? dims[i] : dims[i] > 0;
        total *= count[i];
        is_whole &= count[i] == dims[i];
    }
    if (rank > 0)
        H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL);
    /* The first write may rightly allocate and fill all of a dataset. */
    exercise_values(run, dataset, H5Dget_type(dataset), space, writes && is_whole);
    H5Dget_storage_size(dataset);
    if (layout == H5D_CHUNKED && !writes)
        H5Dchunk_iter(dataset, H5P_DEFAULT, exercise_chunk, run);
    if (layout == H5D_CHUNKED && writes && is_whole && rank > 0) {
        dims[0] /= 2;
        H5Dset_extent(dataset, dims);
    }
}

static inline herr_t
exercise_link(hid_t group, const char *name, const H5L_info2_t *info, void *run)
{
    char value[64];
    if (info->type != H5L_TYPE_HARD)
        H5Lget_val(group, name, value, sizeof value, ((struct exercise *)run)->lapl);
    return exercise_step(run);
}

static inline herr_t
exercise_object(hid_t root, const char *name, const H5O_info2_t *info, void *data)
{
    struct exercise *run = data;
    hid_t object = H5Oopen_by_token(root, info->token);
    if (object < 0)
        return exercise_step(run);
    if (run->npaths < EXERCISE_MAX_PATHS)
        snprintf(run->paths[run->npaths++], sizeof *run->paths, "%s", name);
    char text[64];
    H5Oget_info3(object, &(H5O_info2_t){0}, H5O_INFO_ALL);
    H5Oget_native_info(object, &(H5O_native_info_t){0}, H5O_NATIVE_INFO_ALL);
    H5Oget_comment(object, text, sizeof text);
    H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, NULL, exercise_attribute, run);
    if (info->type == H5O_TYPE_DATASET)
        exercise_dataset(run, object, false);
    if (info->type == H5O_TYPE_GROUP) {
        H5Pclose(H5Gget_create_plist(object));
        H5Gget_info(object, &(H5G_info_t){0});
        H5Literate2(object, H5_INDEX_NAME, H5_ITER_DEC, NULL, exercise_link, run);
        H5Lget_name_by_idx(object, ".", H5_INDEX_CRT_ORDER, H5_ITER_INC, 1, text, sizeof text, run->lapl);
    }
    H5Oclose(object);
    return exercise_step(run);
}

static inline void
exercise_changes(struct exercise *run, const char *path)
{
    hid_t object = H5Oopen(run->file, path, run->lapl), space = H5Screate_simple(1, &(hsize_t){30}, NULL);
    H5Adelete_by_idx(object, ".", H5_INDEX_NAME, H5_ITER_INC, 0, run->lapl);
    H5Arename(object, "attribute2", "renamed");
    H5Aclose(H5Acreate2(object, "added", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT));
    if (H5Iget_type(object) == H5I_DATASET)
        exercise_dataset(run, object, true);
    if (H5Iget_type(object) == H5I_GROUP) {
        H5Lcreate_soft("/", object, "link25 added", H5P_DEFAULT, run->lapl);
        for (int i = 0; i < 6 && strcmp(path, ".") != 0; i++)
            H5Ldelete_by_idx(object, ".", H5_INDEX_NAME, H5_ITER_INC, 0, run->lapl);
    }
    H5Sclose(space);
    H5Oclose(object);
}

static inline herr_t
refuse_external_link(const char *parent_file, const char *parent_group, const char *file, const char *object,
                     unsigned *flags, hid_t fapl, void *data)
{
    (void)parent_file, (void)parent_group, (void)file, (void)object, (void)flags, (void)fapl, (void)data;
    return -1;
}

/* Whether the source of the virtual datasets might lead out of the file. */
static inline bool
source_reaches_out(const struct exercise *run)
{
    H5L_info2_t info;
    if (H5Lget_info2(run->file, "compact", &info, run->lapl) < 0 || info.type != H5L_TYPE_HARD)
        return true;
    hid_t source = H5Oopen_by_token(run->file, info.u.token), dcpl = H5Dget_create_plist(source);
    bool is_compact = H5Pget_layout(dcpl) == H5D_COMPACT && H5Pget_external_count(dcpl) == 0;
    H5Pclose(dcpl);
    H5Oclose(source);
    return !is_compact;
}

/* Closes the file. Returns how many attributes and datasets could be read. */
static inline unsigned
exercise_file(hid_t file, bool changes)
{
    if (file < 0)
        return 0;
    struct exercise run = {.file = file, .lapl = H5Pcreate(H5P_LINK_ACCESS)};
    H5PLset_loading_state(0);
    H5Pset_elink_cb(run.lapl, refuse_external_link, NULL);
    run.reaches_out = source_reaches_out(&run);
    H5Pclose(H5Fget_create_plist(file));
    H5Fget_info2(file, &(H5F_info2_t){0});
    H5Fget_freespace(file);
    H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, exercise_object, &run, H5O_INFO_BASIC);
    H5L_info2_t info;
    const char *copied = run.paths[run.npaths / 2];
    if (changes && !strchr(copied, '/') && H5Lget_info2(file, copied, &info, run.lapl) >= 0 &&
        info.type == H5L_TYPE_HARD)
        H5Ocopy(file, copied, file, "copied", H5P_DEFAULT, H5P_DEFAULT);
    for (size_t i = 0; changes && i < run.npaths; i++)
        exercise_changes(&run, run.paths[i]);
    for (size_t i = 1; changes && i < run.npaths; i++)
        H5Ldelete(file, run.paths[i], run.lapl);
    H5Pclose(run.lapl);
    H5Fclose(file);
    return run.nvalues_read;
}

#endif
