/* Small files that between them hold every structure of the format, and the values that go into them. */
#ifndef TEST_DAMAGE_SEEDS_H
#define TEST_DAMAGE_SEEDS_H

#include <stdio.h>

#include "check.h"

enum {
    NSEED_CONTENTS = 5,
    NSEED_FORMATS = 4,
    NSEEDS = NSEED_CONTENTS * NSEED_FORMATS,
    NSEED_TYPES = 9,
    NSEED_SPACES = 5
};

static inline const char *
seed_name(const char *prefix, unsigned number)
{
    static char name[32];
    snprintf(name, sizeof name, "%s%u", prefix, number);
    return name;
}

static inline hid_t
seed_type(unsigned number)
{
    hid_t type, part = -1;
    switch (number) {
    case 0:
        return OK(H5Tcopy(H5T_STD_I16BE));
    case 1:
        return OK(H5Tcopy(H5T_IEEE_F64LE));
    case 2:
        return OK(H5Tcopy(H5T_STD_B8LE));
    case 3:
    case 4:
        type = OK(H5Tcopy(H5T_C_S1));
        OK(H5Tset_size(type, number == 3 ? 5 : H5T_VARIABLE));
        return type;
    case 5:
        type = OK(H5Tenum_create(H5T_NATIVE_SHORT));
        for (short i = 0; i < 3; i++)
            OK(H5Tenum_insert(type, seed_name("value", (unsigned)i), &i));
        return type;
    case 6:
        type = OK(H5Tcreate(H5T_OPAQUE, 3));
        OK(H5Tset_tag(type, "tag"));
        return type;
    case 7:
        return OK(H5Tvlen_create(H5T_NATIVE_INT));
    default:
        type = OK(H5Tcreate(H5T_COMPOUND, 48));
        part = OK(H5Tarray_create2(H5T_NATIVE_FLOAT, 2, (hsize_t[]){2, 3}));
        OK(H5Tinsert(type, "array", 0, part));
        OK(H5Tclose(part));
        OK(H5Tinsert(type, "sequence", 24, part = seed_type(7)));
        OK(H5Tclose(part));
        OK(H5Tinsert(type, "enum", 40, part = seed_type(5)));
        OK(H5Tclose(part));
        return type;
    }
}

/* Each is 6 by 8, with another kind of selection. */
static inline hid_t
seed_space(unsigned number)
{
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){6, 8}, number == 4 ? (hsize_t[]){H5S_UNLIMITED, 8} : NULL));
    if (number == 1)
        OK(H5Sselect_elements(space, H5S_SELECT_SET, 3, (hsize_t[]){1, 2, 5, 7, 0, 0}));
    if (number >= 2)
        OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0, 1}, (hsize_t[]){2, 3},
                               (hsize_t[]){number == 4 ? H5S_UNLIMITED : 3, 2}, (hsize_t[]){1, 2}));
    if (number == 3)
        OK(H5Sselect_hyperslab(space, H5S_SELECT_OR, (hsize_t[]){1, 0}, NULL, (hsize_t[]){2, 3}, NULL));
    return space;
}

static inline void
seed_attribute(hid_t object, const char *name, hid_t type, hsize_t count, const void *values)
{
    hid_t space = OK(H5Screate_simple(1, &count, NULL));
    hid_t attribute = OK(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, type, values));
    OK(H5Aclose(attribute));
    OK(H5Sclose(space));
}

/* Writes a dataset of 6 by 8 integers, and closes the list. */
static inline void
seed_numbers(hid_t file, const char *name, unsigned nunlimited, hid_t dcpl)
{
    int values[48];
    for (int i = 0; i < 48; i++)
        values[i] = i * i;
    hsize_t max_dims[] = {nunlimited ? H5S_UNLIMITED : 6, nunlimited == 2 ? H5S_UNLIMITED : 8};
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){6, 8}, max_dims));
    hid_t dataset = OK(H5Dcreate2(file, name, H5T_STD_I32LE, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    if (H5Pget_layout(dcpl) != H5D_VIRTUAL && H5Pget_external_count(dcpl) == 0)
        OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Dclose(dataset));
    OK(H5Sclose(space));
    OK(H5Pclose(dcpl));
}

static inline hid_t
seed_dcpl(hsize_t chunk_rows, hsize_t chunk_columns)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_obj_track_times(dcpl, false));
    if (chunk_rows)
        OK(H5Pset_chunk(dcpl, 2, (hsize_t[]){chunk_rows, chunk_columns}));
    return dcpl;
}

static inline void
seed_links(hid_t file)
{
    for (unsigned i = 0; i < 3; i++) {
        hid_t gcpl = OK(H5Pcreate(H5P_GROUP_CREATE));
        OK(H5Pset_obj_track_times(gcpl, false));
        if (i == 1)
            OK(H5Pset_link_creation_order(gcpl, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
        if (i == 2)
            OK(H5Pset_deflate(gcpl, 1));
        hid_t group = OK(H5Gcreate2(file, seed_name("group", i), H5P_DEFAULT, gcpl, H5P_DEFAULT));
        OK(H5Oset_comment(group, "comment"));
        for (unsigned j = 0; j < (i == 2 ? 12 : 50); j++)
            OK(j % 2 ? H5Lcreate_soft("/group0", group, seed_name("link", j), H5P_DEFAULT, H5P_DEFAULT)
                     : H5Lcreate_hard(file, "group0", group, seed_name("link", j), H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Ldelete(group, "link7", H5P_DEFAULT));
        if (i)
            OK(H5Lcreate_external("other.h5", "/", group, "external", H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Gclose(group));
        OK(H5Pclose(gcpl));
    }
}

static inline void
seed_attributes(hid_t file)
{
    static const int values[1100] = {1, 2, 3};
    hid_t type = seed_type(5);
    OK(H5Tcommit2(file, "type", type, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    seed_numbers(file, "data", 0, seed_dcpl(0, 0));
    hid_t dataset = OK(H5Dopen2(file, "data", H5P_DEFAULT));
    for (unsigned i = 0; i < 32; i++) {
        seed_attribute(file, seed_name("attribute", i), i % 5 ? H5T_NATIVE_INT : type, i == 9 ? 1100 : 1 + i % 3,
                       values);
        if (i < 4)
            seed_attribute(dataset, seed_name("attribute", i), H5T_NATIVE_INT, 1 + i % 3, values);
    }
    OK(H5Adelete(file, "attribute4"));
    OK(H5Dclose(dataset));
    OK(H5Tclose(type));
}

static inline void
seed_types(hid_t file)
{
    int items[] = {1, 2, 3};
    struct {
        float array[6];
        hvl_t sequence;
        short choice;
    } records[4] = {{.array = {1}, .sequence = {3, items}}, {.sequence = {1, items}, .choice = 2}};
    const char *texts[4] = {"one", "", "three"};
    hvl_t sequences[4] = {{2, items}, {3, items}};
    const short plain[16] = {0, 1, 2, 1};
    for (unsigned i = 0; i < NSEED_TYPES; i++) {
        const void *values = i == 4 ? (void *)texts : i == 7 ? (void *)sequences : i == 8 ? (void *)records : plain;
        hid_t type = seed_type(i), space = OK(H5Screate_simple(1, &(hsize_t){4}, NULL)), dcpl = seed_dcpl(0, 0);
        OK(H5Pset_fill_value(dcpl, type, values));
        hid_t dataset = OK(H5Dcreate2(file, seed_name("data", i), type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
        OK(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        seed_attribute(dataset, "copy", type, 2, values);
        OK(H5Dclose(dataset));
        OK(H5Pclose(dcpl));
        OK(H5Sclose(space));
        OK(H5Tclose(type));
    }
}

static inline void
seed_chunks(hid_t file, bool can_be_unlimited)
{
    for (unsigned i = 0; i < 10; i++) {
        hid_t dcpl = i < 3 ? seed_dcpl(1, 1 + i) : i == 3 ? seed_dcpl(6, 8) : seed_dcpl(4, 4);
        if (i == 4)
            OK(H5Pset_alloc_time(dcpl, H5D_ALLOC_TIME_EARLY));
        if (i == 5)
            OK(H5Pset_shuffle(dcpl));
        if (i == 3 || i == 5)
            OK(H5Pset_deflate(dcpl, 1));
        if (i == 6)
            OK(H5Pset_fletcher32(dcpl));
        if (i == 7)
            OK(H5Pset_nbit(dcpl));
        if (i == 8)
            OK(H5Pset_scaleoffset(dcpl, H5Z_SO_INT, 0));
        if (i == 9 && H5Zfilter_avail(H5Z_FILTER_SZIP) > 0)
            OK(H5Pset_szip(dcpl, H5_SZIP_NN_OPTION_MASK, 8));
        seed_numbers(file, seed_name("data", i), can_be_unlimited && i != 3 && i != 4 ? (i + 1) % 3 : 0, dcpl);
    }
}

static inline void
seed_references(hid_t file)
{
    hid_t dcpl = seed_dcpl(0, 0);
    OK(H5Pset_layout(dcpl, H5D_COMPACT));
    seed_numbers(file, "compact", 0, dcpl);
    OK(H5Pset_external(dcpl = seed_dcpl(0, 0), "values.bin", 0, 192));
    seed_numbers(file, "external", 0, dcpl);
    for (unsigned i = 0; i < 4; i++) {
        hid_t space = seed_space(i);
        if (i != 1) {
            OK(H5Pset_virtual(dcpl = seed_dcpl(0, 0), space, ".", "compact", space));
            seed_numbers(file, seed_name("virtual", i), 0, dcpl);
        }
        H5R_ref_t references[2];
        hdset_reg_ref_t region;
        OK(H5Rcreate_region(file, "compact", space, H5P_DEFAULT, &references[0]));
        OK(H5Rcreate_object(file, "external", H5P_DEFAULT, &references[1]));
        seed_attribute(file, seed_name("references", i), H5T_STD_REF, 2, references);
        OK(H5Rcreate(&region, file, "compact", H5R_DATASET_REGION, space));
        seed_attribute(file, seed_name("region", i), H5T_STD_REF_DSETREG, 1, &region);
        OK(H5Rdestroy(&references[0]));
        OK(H5Rdestroy(&references[1]));
        OK(H5Sclose(space));
    }
}

/* The formats are: the default; the latest; narrow, with shared messages and stored free space; and paged. */
static inline void
seed_file(const char *path, unsigned number)
{
    unsigned format = number / NSEED_CONTENTS, contents = number % NSEED_CONTENTS;
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE)), fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_obj_track_times(fcpl, false));
    OK(H5Pset_meta_block_size(fapl, 0));
    OK(H5Pset_libver_bounds(fapl, format % 2 ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
    if (format % 2 == 0) {
        OK(H5Pset_sym_k(fcpl, 2, 2));
        OK(H5Pset_istore_k(fcpl, 3));
    }
    if (format >= 2) {
        OK(H5Pset_file_space_strategy(fcpl, format == 2 ? H5F_FSPACE_STRATEGY_FSM_AGGR : H5F_FSPACE_STRATEGY_PAGE, true,
                                      1));
        OK(H5Pset_file_space_page_size(fcpl, 512));
        OK(H5Pset_shared_mesg_nindexes(fcpl, 1));
        OK(H5Pset_shared_mesg_index(fcpl, 0, H5O_SHMESG_ALL_FLAG, 0));
        OK(H5Pset_shared_mesg_phase_change(fcpl, 12, 8));
    }
    if (format == 2)
        OK(H5Pset_sizes(fcpl, 4, 4));
    hid_t file = OK(H5Fcreate(path, H5F_ACC_TRUNC, fcpl, fapl));
    void (*const fillers[])(hid_t) = {seed_links, seed_attributes, seed_types, seed_references};
    if (contents < COUNT_OF(fillers))
        fillers[contents](file);
    else
        seed_chunks(file, format != 2);
    OK(H5Fclose(file));
    OK(H5Pclose(fapl));
    OK(H5Pclose(fcpl));
}

#endif
