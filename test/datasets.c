/* Making datasets, what they say about themselves, and copying and deleting them. */
#include "check.h"

#include <stdio.h>
#include <sys/stat.h>

static hid_t
new_file(const char *name, H5F_libver_t oldest, H5F_libver_t newest, hid_t fcpl)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_libver_bounds(fapl, oldest, newest));
    hid_t file = OK(H5Fcreate(name, H5F_ACC_TRUNC, fcpl, fapl));
    OK(H5Pclose(fapl));
    return file;
}

static hid_t
plain_file(const char *name)
{
    return new_file(name, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST, H5P_DEFAULT);
}

/* One-dimensional. It closes the creation list, and may fail. */
static hid_t
create(hid_t file, const char *name, hid_t type, hsize_t length, hsize_t max_length, hid_t dcpl)
{
    hid_t space = OK(H5Screate_simple(1, &length, &max_length));
    hid_t dataset = H5Dcreate2(file, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT),
          errors = H5Eget_current_stack();
    OK(H5Sclose(space));
    OK(H5Pclose(dcpl));
    OK(H5Eset_current_stack(errors));
    return dataset;
}

static hid_t
list_with(H5D_layout_t layout, hsize_t chunk_length)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(layout == H5D_CHUNKED ? H5Pset_chunk(dcpl, 1, &chunk_length) : H5Pset_layout(dcpl, layout));
    return dcpl;
}

static hid_t
string_type(void)
{
    hid_t type = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(type, H5T_VARIABLE));
    return type;
}

static void
write_counting(hid_t dataset)
{
    int values[100];
    for (int i = 0; i < 100; i++)
        values[i] = i;
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
}

static void
expect_counting(hid_t file, const char *name, int count)
{
    int values[100];
    hid_t dataset = OK(H5Dopen2(file, name, H5P_DEFAULT));
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    for (int i = 0; i < count; i++)
        assert_int_equal(values[i], i);
    OK(H5Dclose(dataset));
}

TEST(bad_requests_are_refused_and_leave_nothing)
{
    hid_t file = plain_file("refused.h5"), strings = string_type(), dcpl;
    hsize_t before, after;
    OK(H5Fget_filesize(file, &before));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 8, list_with(H5D_CONTIGUOUS, 0)), "extendible contiguous");
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 8, list_with(H5D_COMPACT, 0)), "extendible compact");
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 20000, 20000, list_with(H5D_COMPACT, 0)), "compact dataset size");
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 8, list_with(H5D_CHUNKED, 9)), "chunk size must be <=");
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, H5S_UNLIMITED, list_with(H5D_CHUNKED, 1u << 31)), "4GB");
    OK(H5Pset_chunk(dcpl = list_with(H5D_CONTIGUOUS, 0), 2, (hsize_t[]){1, 1}));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl), "dimensionality of chunks");
    OK(H5Pset_layout(dcpl = list_with(H5D_CONTIGUOUS, 0), H5D_CHUNKED));
    FAILS(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl));
    OK(H5Pset_shuffle(dcpl = list_with(H5D_CONTIGUOUS, 0)));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl), "filters can only be used with chunked");
    OK(H5Pset_alloc_time(dcpl = list_with(H5D_COMPACT, 0), H5D_ALLOC_TIME_LATE));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl), "early space allocation");
    OK(H5Pset_fill_time(dcpl = list_with(H5D_CONTIGUOUS, 0), H5D_FILL_TIME_NEVER));
    FAILS_WITH(create(file, "d", strings, 4, 4, dcpl), "fill value");
    OK(H5Pset_fill_time(dcpl = list_with(H5D_CONTIGUOUS, 0), H5D_FILL_TIME_ALLOC));
    OK(H5Pset_fill_value(dcpl, H5T_NATIVE_INT, NULL));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl), "no fill value defined");
    OK(H5Pset_fill_value(dcpl = list_with(H5D_CONTIGUOUS, 0), H5T_NATIVE_INT, &(int){1}));
    FAILS(create(file, "d", H5T_C_S1, 4, 4, dcpl));
    OK(H5Pset_external(dcpl = list_with(H5D_CONTIGUOUS, 0), "raw", 0, 15));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl), "exceeds external storage");
    OK(H5Pset_external(dcpl = list_with(H5D_CONTIGUOUS, 0), "raw", 0, 16));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, H5S_UNLIMITED, dcpl), "finite storage");
    OK(H5Pset_external(dcpl = list_with(H5D_CHUNKED, 2), "raw", 0, 16));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl), "external storage not supported");
    assert_int_equal(H5Lexists(file, "d", H5P_DEFAULT), 0);
    OK(H5Fget_filesize(file, &after));
    assert_int_equal(after, before);
    OK(H5Fclose(file));

    file = new_file("old.h5", H5F_LIBVER_EARLIEST, H5F_LIBVER_V18, H5P_DEFAULT);
    OK(H5Pset_chunk_opts(dcpl = list_with(H5D_CHUNKED, 2), H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS));
    FAILS_WITH(create(file, "d", H5T_NATIVE_INT, 4, 4, dcpl), "out of bounds");
    OK(H5Fclose(file));
    OK(H5Tclose(strings));
}

TEST(a_number_of_few_bits_needs_a_checksum_or_a_relaxed_check)
{
    hid_t type = OK(H5Tcopy(H5T_STD_I32LE)), fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), file = plain_file("bits.h5");
    OK(H5Tset_precision(type, 3));
    FAILS_WITH(create(file, "d", type, 1, 1, list_with(H5D_CONTIGUOUS, 0)), "H5Pset_relax_file_integrity_checks");
    OK(H5Fclose(file));
    OK(H5Pset_relax_file_integrity_checks(fapl, H5F_RFIC_UNUSUAL_NUM_UNUSED_NUMERIC_BITS));
    file = OK(H5Fopen("bits.h5", H5F_ACC_RDWR, fapl));
    OK(H5Dclose(OK(create(file, "d", type, 1, 1, list_with(H5D_CONTIGUOUS, 0)))));
    OK(H5Fclose(file));
    file = OK(H5Fopen("bits.h5", H5F_ACC_RDWR, H5P_DEFAULT));
    FAILS_WITH(H5Dopen2(file, "d", H5P_DEFAULT), "unused bits");
    OK(H5Fset_libver_bounds(file, H5F_LIBVER_V18, H5F_LIBVER_LATEST));
    OK(H5Dclose(OK(create(file, "summed", type, 1, 1, list_with(H5D_CONTIGUOUS, 0)))));
    OK(H5Fclose(file));
    OK(H5Pclose(fapl));
    OK(H5Tclose(type));
}

TEST(only_some_extents_can_be_set)
{
    hid_t file = plain_file("extent.h5");
    hid_t compact = OK(create(file, "compact", H5T_NATIVE_INT, 4, 4, list_with(H5D_COMPACT, 0)));
    hid_t contiguous = OK(create(file, "contiguous", H5T_NATIVE_INT, 4, 4, list_with(H5D_CONTIGUOUS, 0)));
    hid_t chunked = OK(create(file, "chunked", H5T_NATIVE_INT, 4, 8, list_with(H5D_CHUNKED, 2)));
    FAILS_WITH(H5Dset_extent(compact, (hsize_t[]){2}), "compact storage");
    FAILS_WITH(H5Dset_extent(contiguous, (hsize_t[]){2}), "contiguous storage");
    FAILS_WITH(H5Dset_extent(chunked, (hsize_t[]){9}), "cannot exceed");
    OK(H5Dset_extent(chunked, (hsize_t[]){8}));
    write_counting(chunked);
    OK(H5Dflush(chunked));
    OK(H5Drefresh(chunked));
    expect_counting(file, "chunked", 8);
    OK(H5Dclose(compact));
    OK(H5Dclose(contiguous));
    OK(H5Dclose(chunked));
    OK(H5Fclose(file));
    file = OK(H5Fopen("extent.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    chunked = OK(H5Dopen2(file, "chunked", H5P_DEFAULT));
    FAILS_WITH(H5Dset_extent(chunked, (hsize_t[]){2}), "no write intent");
    OK(H5Dclose(chunked));
    OK(H5Fclose(file));
}

TEST(the_creation_list_describes_the_stored_dataset)
{
    for (H5F_libver_t oldest = H5F_LIBVER_EARLIEST; oldest <= H5F_LIBVER_LATEST; oldest++) {
        hid_t file = new_file("list.h5", oldest, H5F_LIBVER_LATEST, H5P_DEFAULT), dcpl = list_with(H5D_CHUNKED, 300);
        OK(H5Pset_shuffle(dcpl));
        OK(H5Pset_filter(dcpl, 40000, H5Z_FLAG_OPTIONAL, 3, (unsigned[]){7, 8, 9}));
        OK(H5Pset_fill_value(dcpl, H5T_NATIVE_DOUBLE, &(double){42.0}));
        OK(H5Pset_fill_time(dcpl, H5D_FILL_TIME_ALLOC));
        OK(H5Pset_alloc_time(dcpl, H5D_ALLOC_TIME_LATE));
        OK(H5Pset_attr_creation_order(dcpl, H5P_CRT_ORDER_TRACKED));
        OK(H5Dclose(OK(create(file, "d", H5T_STD_I16BE, 10, H5S_UNLIMITED, dcpl))));
        hid_t dataset = OK(H5Dopen2(file, "d", H5P_DEFAULT));
        dcpl = OK(H5Dget_create_plist(dataset));
        hsize_t chunk;
        unsigned values[4], flags;
        size_t nvalues = 4;
        int fill;
        char name[16];
        H5D_fill_time_t fill_time;
        H5D_alloc_time_t allocation_time;
        assert_int_equal(H5Pget_chunk(dcpl, 1, &chunk), 1);
        assert_int_equal(chunk, 300);
        assert_int_equal(H5Pget_filter2(dcpl, 0, &flags, &nvalues, values, sizeof name, name, NULL),
                         H5Z_FILTER_SHUFFLE);
        assert_int_equal(values[0], 2);
        assert_string_equal(name, "shuffle");
        nvalues = 4;
        assert_int_equal(H5Pget_filter2(dcpl, 1, &flags, &nvalues, values, 0, NULL, NULL), 40000);
        assert_true(nvalues == 3 && values[2] == 9 && flags == H5Z_FLAG_OPTIONAL);
        OK(H5Pget_fill_value(dcpl, H5T_NATIVE_INT, &fill));
        OK(H5Pget_fill_time(dcpl, &fill_time));
        OK(H5Pget_alloc_time(dcpl, &allocation_time));
        OK(H5Pget_attr_creation_order(dcpl, &flags));
        assert_true(fill == 42 && fill_time == H5D_FILL_TIME_ALLOC && allocation_time == H5D_ALLOC_TIME_LATE);
        assert_int_equal(flags, H5P_CRT_ORDER_TRACKED);
        OK(H5Dclose(OK(create(file, "again", H5T_NATIVE_FLOAT, 1, H5S_UNLIMITED, dcpl))));
        OK(H5Dclose(dataset));
        OK(H5Fclose(file));
    }
}

TEST(a_variable_length_fill_value_is_kept_and_measured)
{
    hid_t file = plain_file("strings.h5"), strings = string_type(), dcpl = list_with(H5D_CHUNKED, 2);
    OK(H5Pset_fill_value(dcpl, strings, &(const char *){"vacant"}));
    OK(H5Dclose(OK(create(file, "d", strings, 3, 3, dcpl))));
    hid_t dataset = OK(H5Dopen2(file, "d", H5P_DEFAULT)), space = OK(H5Dget_space(dataset));
    char *fill;
    OK(H5Pget_fill_value(dcpl = OK(H5Dget_create_plist(dataset)), strings, &fill));
    assert_string_equal(fill, "vacant");
    OK(H5free_memory(fill));
    OK(H5Dwrite(dataset, strings, H5S_ALL, H5S_ALL, H5P_DEFAULT, (const char *[]){"a", "bb", "cccc"}));
    hsize_t nbytes;
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 2, (hsize_t[]){2, 0}));
    OK(H5Dvlen_get_buf_size(dataset, strings, space, &nbytes));
    assert_int_equal(nbytes, 5 + 2);
    OK(H5Sclose(space));
    OK(H5Pclose(dcpl));
    OK(H5Dclose(dataset));
    OK(H5Tclose(strings));
    OK(H5Fclose(file));
}

static herr_t
note_element_size(hid_t dcpl, hid_t type, hid_t space)
{
    unsigned values[] = {(unsigned)H5Tget_size(type), (unsigned)H5Sget_simple_extent_npoints(space)};
    return H5Pmodify_filter(dcpl, 40001, H5Z_FLAG_MANDATORY, 2, values);
}

static htri_t
suits_integers(hid_t dcpl __attribute__((unused)), hid_t type, hid_t space __attribute__((unused)))
{
    return H5Tget_class(type) == H5T_INTEGER;
}

/* Passes chunks on unchanged, and fails on those of two-byte elements. */
static size_t
refuse_shorts(unsigned flags __attribute__((unused)), size_t nvalues, const unsigned *values, size_t nbytes,
              size_t *capacity __attribute__((unused)), void **buffer __attribute__((unused)))
{
    return nvalues == 2 && values[0] * values[1] == nbytes && values[0] != 2 ? nbytes : 0;
}

TEST(a_foreign_filter_sees_the_new_dataset)
{
    OK(H5Zregister(
        &(H5Z_class2_t){H5Z_CLASS_T_VERS, 40001, 1, 1, "picky", suits_integers, note_element_size, refuse_shorts}));
    hid_t file = plain_file("foreign.h5"), dcpl = list_with(H5D_CHUNKED, 5);
    OK(H5Pset_filter(dcpl, 40001, H5Z_FLAG_MANDATORY, 0, NULL));
    OK(H5Pset_alloc_time(dcpl, H5D_ALLOC_TIME_EARLY));
    FAILS(create(file, "d", H5T_NATIVE_FLOAT, 10, 10, H5Pcopy(dcpl)));
    FAILS(create(file, "d", H5T_NATIVE_SHORT, 10, 10, H5Pcopy(dcpl)));
    hid_t dataset = OK(create(file, "d", H5T_NATIVE_INT, 10, 10, dcpl));
    write_counting(dataset);
    OK(H5Dclose(dataset));
    expect_counting(file, "d", 10);
    OK(H5Fclose(file));
}

TEST(external_files_follow_the_prefix)
{
    assert_int_equal(mkdir("beside", 0777), 0);
    hid_t file = plain_file("beside/external.h5"), dcpl = list_with(H5D_CONTIGUOUS, 0);
    hid_t dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    OK(H5Pset_external(dcpl, "first.raw", 8, 12));
    OK(H5Pset_external(dcpl, "second.raw", 0, H5F_UNLIMITED));
    OK(H5Dclose(OK(create(file, "d", H5T_NATIVE_INT, 2, H5S_UNLIMITED, dcpl))));
    OK(H5Pset_efile_prefix(dapl, "${ORIGIN}"));
    hid_t dataset = OK(H5Dopen2(file, "d", dapl));
    FAILS_WITH(H5Dopen2(file, "d", H5P_DEFAULT), "prefix");
    OK(H5Dset_extent(dataset, (hsize_t[]){10}));
    write_counting(dataset);
    struct stat status;
    assert_int_equal(stat("beside/second.raw", &status), 0);
    assert_int_equal(status.st_size, 7 * sizeof(int));
    char name[32], prefix[4096];
    off_t offset;
    hsize_t nbytes;
    OK(H5Pget_external(dcpl = OK(H5Dget_create_plist(dataset)), 1, sizeof name, name, &offset, &nbytes));
    assert_string_equal(name, "second.raw");
    assert_true(nbytes == H5F_UNLIMITED && H5Dget_offset(dataset) == HADDR_UNDEF);
    OK(H5Pclose(dapl));
    OK(H5Pget_efile_prefix(dapl = OK(H5Dget_access_plist(dataset)), prefix, sizeof prefix));
    assert_non_null(strstr(prefix, "/beside/"));
    H5O_native_info_t info;
    OK(H5Oget_native_info(dataset, &info, H5O_NATIVE_INFO_META_SIZE));
    assert_true(info.meta_size.obj.heap_size > 0);
    OK(H5Dclose(dataset));
    OK(H5Ldelete(file, "d", H5P_DEFAULT));
    OK(H5Pclose(dapl));
    OK(H5Pclose(dcpl));
    OK(H5Fclose(file));
}

TEST(the_access_list_is_kept)
{
    hid_t file = plain_file("access.h5"), dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    OK(H5Dclose(OK(create(file, "growing", H5T_NATIVE_INT, 2, 9, list_with(H5D_CHUNKED, 2)))));
    OK(H5Dclose(OK(create(file, "fixed", H5T_NATIVE_INT, 2, 2, list_with(H5D_CHUNKED, 2)))));
    OK(H5Pset_chunk_cache(dapl, H5D_CHUNK_CACHE_NSLOTS_DEFAULT, 4096, 0.5));
    OK(H5Pset_append_flush(dapl, 1, (hsize_t[]){3}, NULL, NULL));
    FAILS_WITH(H5Dopen2(file, "fixed", dapl), "boundary dimension is not valid");
    hid_t dataset = OK(H5Dopen2(file, "growing", dapl)), kept = OK(H5Dget_access_plist(dataset));
    size_t nslots, nbytes;
    hsize_t boundary;
    OK(H5Pget_chunk_cache(kept, &nslots, &nbytes, NULL));
    OK(H5Pget_append_flush(kept, 1, &boundary, NULL, NULL));
    assert_true(nslots == 521 && nbytes == 4096 && boundary == 3);
    OK(H5Pclose(kept));
    OK(H5Pclose(dapl));
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
}

static int
int_in_file(const char *name, haddr_t offset)
{
    int value = -1;
    FILE *file = fopen(name, "rb");
    assert_int_equal(fseek(file, (long)offset, SEEK_SET), 0);
    assert_int_equal(fread(&value, sizeof value, 1, file), 1);
    fclose(file);
    return value;
}

static int
stop_at_second(const hsize_t *offset, unsigned mask __attribute__((unused)), haddr_t addr,
               hsize_t nbytes __attribute__((unused)), void *count)
{
    assert_int_equal(int_in_file("addresses.h5", addr), offset[0]);
    return ++*(int *)count == 2;
}

TEST(addresses_count_the_user_block)
{
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
    OK(H5Pset_userblock(fcpl, 1024));
    hid_t file = new_file("addresses.h5", H5F_LIBVER_LATEST, H5F_LIBVER_LATEST, fcpl);
    hid_t contiguous = OK(create(file, "contiguous", H5T_NATIVE_INT, 10, 10, list_with(H5D_CONTIGUOUS, 0)));
    hid_t chunked = OK(create(file, "chunked", H5T_NATIVE_INT, 10, 20, list_with(H5D_CHUNKED, 3)));
    hsize_t count, offset, nbytes;
    haddr_t addr;
    assert_true(H5Dget_offset(contiguous) == HADDR_UNDEF);
    OK(H5Dget_num_chunks(chunked, H5S_ALL, &count));
    OK(H5Dget_chunk_storage_size(chunked, (hsize_t[]){3}, &nbytes));
    assert_true(count == 0 && nbytes == 0);
    FAILS(H5Dget_num_chunks(contiguous, H5S_ALL, &count));
    write_counting(contiguous);
    write_counting(chunked);
    OK(H5Dset_extent(chunked, (hsize_t[]){20}));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    assert_int_equal(int_in_file("addresses.h5", H5Dget_offset(contiguous) + 4 * sizeof(int)), 4);
    OK(H5Dget_num_chunks(chunked, H5S_ALL, &count));
    assert_int_equal(count, 4);
    OK(H5Dget_chunk_info(chunked, H5S_ALL, 2, &offset, NULL, &addr, &nbytes));
    assert_true(offset == 6 && nbytes == 12 && int_in_file("addresses.h5", addr) == 6);
    FAILS(H5Dget_chunk_info(chunked, H5S_ALL, 4, &offset, NULL, &addr, &nbytes));
    OK(H5Dget_chunk_info_by_coord(chunked, (hsize_t[]){4}, NULL, &addr, &nbytes));
    assert_int_equal(int_in_file("addresses.h5", addr), 3);
    OK(H5Dget_chunk_info_by_coord(chunked, (hsize_t[]){15}, NULL, &addr, &nbytes));
    assert_true(addr == HADDR_UNDEF && nbytes == 0);
    FAILS(H5Dget_chunk_storage_size(chunked, (hsize_t[]){15}, &nbytes));
    int nvisited = 0;
    OK(H5Dchunk_iter(chunked, H5P_DEFAULT, stop_at_second, &nvisited));
    assert_int_equal(nvisited, 2);
    OK(H5Dclose(contiguous));
    OK(H5Dclose(chunked));
    OK(H5Fclose(file));
    OK(H5Pclose(fcpl));
}

enum {
    NVARIANTS = 7
};

/* Every layout, and the indexes that one dimension allows, with 10 counting elements. */
static hid_t
create_variant(hid_t file, const char *name, hid_t type, int variant)
{
    hid_t dcpl = list_with(variant < H5D_CHUNKED ? variant : H5D_CHUNKED, variant == 2 ? 10 : 3);
    if (variant == 3)
        OK(H5Pset_alloc_time(dcpl, H5D_ALLOC_TIME_EARLY));
    if (variant == 2 || variant > 4)
        OK(H5Pset_deflate(dcpl, 1));
    if (variant == 6)
        OK(H5Pset_chunk_opts(dcpl, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS));
    return OK(create(file, name, type, 10, variant == 5 ? H5S_UNLIMITED : 10, dcpl));
}

TEST(converting_the_format_keeps_the_values)
{
    hid_t file = new_file("convert.h5", H5F_LIBVER_LATEST, H5F_LIBVER_LATEST, H5P_DEFAULT);
    for (int variant = 0; variant < NVARIANTS; variant++) {
        hid_t dataset = create_variant(file, "d", H5T_NATIVE_INT, variant);
        write_counting(dataset);
        OK(H5Dformat_convert(dataset));
        H5D_chunk_index_t index = H5D_CHUNK_IDX_BTREE;
        if (variant >= H5D_CHUNKED)
            OK(H5Dget_chunk_index_type(dataset, &index));
        assert_int_equal(index, H5D_CHUNK_IDX_BTREE);
        OK(H5Dclose(dataset));
        expect_counting(file, "d", 10);
        OK(H5Ldelete(file, "d", H5P_DEFAULT));
    }
    OK(H5Fclose(file));
}

TEST(every_layout_is_copied_between_files)
{
    static const char *const words[10] = {"zero", "one", "", "3", "four", "5", "six", "7", "eight", "nine"};
    hid_t strings = string_type();
    for (int newest = 0; newest < 2; newest++) {
        hid_t from =
            new_file("from.h5", newest ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST, H5P_DEFAULT);
        hid_t to = plain_file("to.h5");
        for (int variant = 0; variant < NVARIANTS; variant++) {
            hid_t numbers = create_variant(from, "numbers", H5T_NATIVE_INT, variant);
            hid_t texts = create_variant(from, "texts", strings, variant);
            write_counting(numbers);
            OK(H5Dwrite(texts, strings, H5S_ALL, H5S_ALL, H5P_DEFAULT, words));
            OK(H5Dclose(texts));
            OK(H5Ocopy(from, "numbers", to, "numbers", H5P_DEFAULT, H5P_DEFAULT));
            OK(H5Ocopy(from, "texts", to, "texts", H5P_DEFAULT, H5P_DEFAULT));
            OK(H5Dclose(numbers));
            expect_counting(to, "numbers", 10);
            char *copied[10];
            OK(H5Dread(texts = OK(H5Dopen2(to, "texts", H5P_DEFAULT)), strings, H5S_ALL, H5S_ALL, H5P_DEFAULT, copied));
            for (int i = 0; i < 10; i++) {
                assert_string_equal(copied[i], words[i]);
                OK(H5free_memory(copied[i]));
            }
            OK(H5Dclose(texts));
            for (int i = 0; i < 4; i++)
                OK(H5Ldelete(i < 2 ? from : to, i % 2 ? "numbers" : "texts", H5P_DEFAULT));
        }
        OK(H5Fclose(from));
        OK(H5Fclose(to));
    }
    OK(H5Tclose(strings));
}

TEST(deleting_gives_all_space_back)
{
    for (int newest = 0; newest < 2; newest++) {
        hid_t file =
            new_file("reuse.h5", newest ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST, H5P_DEFAULT);
        hsize_t early = 0, late;
        for (int round = 0; round < 40; round++) {
            for (int variant = 0; variant < NVARIANTS; variant++) {
                hid_t dataset = create_variant(file, "d", H5T_NATIVE_INT, variant);
                write_counting(dataset);
                OK(H5Ldelete(file, "d", H5P_DEFAULT));
                OK(H5Dclose(dataset));
            }
            OK(H5Fflush(file, H5F_SCOPE_LOCAL));
            OK(H5Fget_eoa(file, &late));
            early = round < 10 && late > early ? late : early;
        }
        assert_true(late <= early);
        OK(H5Fclose(file));
    }
}

TEST(a_minimal_header_is_smaller_and_a_committed_type_is_counted)
{
    hid_t file = plain_file("headers.h5"), type = OK(H5Tcopy(H5T_NATIVE_INT)), dcpl = list_with(H5D_CONTIGUOUS, 0);
    OK(H5Tcommit2(file, "type", type, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Pset_dset_no_attrs_hint(dcpl, true));
    hid_t minimal = OK(create(file, "minimal", type, 1, 1, dcpl));
    hid_t usual = OK(create(file, "usual", type, 1, 1, list_with(H5D_CONTIGUOUS, 0)));
    H5O_native_info_t small, large;
    H5O_info2_t info;
    OK(H5Oget_native_info(minimal, &small, H5O_NATIVE_INFO_HDR));
    OK(H5Oget_native_info(usual, &large, H5O_NATIVE_INFO_HDR));
    assert_true(small.hdr.space.total < large.hdr.space.total);
    hid_t stored = OK(H5Dget_type(usual));
    assert_int_equal(H5Tcommitted(stored), 1);
    OK(H5Dclose(minimal));
    OK(H5Ldelete(file, "minimal", H5P_DEFAULT));
    OK(H5Oget_info3(type, &info, H5O_INFO_BASIC));
    assert_int_equal(info.rc, 2);
    OK(H5Tclose(stored));
    OK(H5Tclose(type));
    OK(H5Dclose(usual));
    OK(H5Fclose(file));
}

/* A sparse array: 2^80 elements in 2^60 chunks, or in 2^80 chunks. */
static hid_t
create_vast(hid_t file, const char *name, hsize_t chunk_length)
{
    const hsize_t dims[] = {1ull << 40, 1ull << 40};
    hid_t space = OK(H5Screate_simple(2, dims, NULL)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    FAILS_WITH(H5Dcreate2(file, name, H5T_NATIVE_CHAR, space, H5P_DEFAULT, dcpl, H5P_DEFAULT), "overflowed");
    FAILS(H5Acreate2(file, name, H5T_NATIVE_CHAR, space, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Pset_chunk(dcpl, 2, (hsize_t[]){chunk_length, chunk_length}));
    OK(H5Pset_deflate(dcpl, 1));
    OK(H5Dclose(OK(H5Dcreate2(file, name, H5T_NATIVE_CHAR, space, H5P_DEFAULT, dcpl, H5P_DEFAULT))));
    OK(H5Pclose(dcpl) | H5Sclose(space));
    return OK(H5Dopen2(file, name, H5P_DEFAULT));
}

TEST(chunks_can_hold_more_elements_than_can_be_counted)
{
    hid_t file = plain_file("vast.h5"), dataset = create_vast(file, "sparse", 1024);
    hid_t space = OK(H5Dget_space(dataset));
    /* The first two have the same row-major number, modulo 2^64. */
    const hsize_t points[][2] = {{0, 5}, {1 << 24, 5}, {(1ull << 40) - 1, (1ull << 40) - 1}};
    char found[3];
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_CHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, found), "larger than memory");
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 3, *points));
    OK(H5Dwrite(dataset, H5T_NATIVE_CHAR, H5S_BLOCK, space, H5P_DEFAULT, "abc"));
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_CHAR, H5S_ALL, space, H5P_DEFAULT, found), "larger than memory");
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        OK(H5Sselect_hyperslab(space, i ? H5S_SELECT_OR : H5S_SELECT_SET, points[i], NULL, (hsize_t[]){1, 1}, NULL));
        OK(H5Dread(dataset, H5T_NATIVE_CHAR, H5S_BLOCK, space, H5P_DEFAULT, found));
        assert_memory_equal(found, "abc", i + 1);
    }
    OK(H5Dset_extent(dataset, (hsize_t[]){1ull << 39, 1ull << 39}));
    hsize_t nchunks;
    OK(H5Dget_num_chunks(dataset, H5S_ALL, &nchunks));
    assert_int_equal(nchunks, 2);
    OK(H5Dclose(dataset));

    dataset = create_vast(file, "too many chunks", 1);
    FAILS_WITH(H5Dwrite(dataset, H5T_NATIVE_CHAR, H5S_BLOCK, space, H5P_DEFAULT, "abc"), "more chunks");
    FAILS_WITH(H5Dset_extent(dataset, (hsize_t[]){1, 1}), "more chunks");
    OK(H5Sclose(space) | H5Dclose(dataset) | H5Fclose(file));
}

TEST(points_of_a_far_larger_dataspace_keep_their_chunks)
{
    hid_t file = plain_file("wide.h5"), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){8, 1}, NULL));
    OK(H5Pset_chunk(dcpl, 2, (hsize_t[]){1, 1}));
    hid_t dataset = OK(H5Dcreate2(file, "a", H5T_NATIVE_CHAR, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    /* Counted in this extent, the chunks of rows 0 and 4 have the same number, modulo 2^64. */
    OK(H5Sset_extent_simple(space, 2, (hsize_t[]){8, 1ull << 62}, NULL));
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 2, (hsize_t[]){0, 0, 4, 0}));
    OK(H5Dwrite(dataset, H5T_NATIVE_CHAR, H5S_BLOCK, space, H5P_DEFAULT, "ab"));
    char found[8];
    OK(H5Dread(dataset, H5T_NATIVE_CHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, found));
    assert_memory_equal(found, "a\0\0\0b\0\0", sizeof found);
    OK(H5Sclose(space) | H5Pclose(dcpl) | H5Dclose(dataset) | H5Fclose(file));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_requests_are_refused_and_leave_nothing),
        cmocka_unit_test(a_number_of_few_bits_needs_a_checksum_or_a_relaxed_check),
        cmocka_unit_test(only_some_extents_can_be_set),
        cmocka_unit_test(the_creation_list_describes_the_stored_dataset),
        cmocka_unit_test(a_variable_length_fill_value_is_kept_and_measured),
        cmocka_unit_test(a_foreign_filter_sees_the_new_dataset),
        cmocka_unit_test(external_files_follow_the_prefix),
        cmocka_unit_test(the_access_list_is_kept),
        cmocka_unit_test(addresses_count_the_user_block),
        cmocka_unit_test(converting_the_format_keeps_the_values),
        cmocka_unit_test(every_layout_is_copied_between_files),
        cmocka_unit_test(deleting_gives_all_space_back),
        cmocka_unit_test(chunks_can_hold_more_elements_than_can_be_counted),
        cmocka_unit_test(points_of_a_far_larger_dataspace_keep_their_chunks),
        cmocka_unit_test(a_minimal_header_is_smaller_and_a_committed_type_is_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
