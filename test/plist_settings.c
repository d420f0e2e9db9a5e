/* The settings of property lists: kept, copied, compared, encoded, and refused when they make no sense. */
#include "check.h"

static hid_t list;

static void
begin(hid_t class)
{
    list = OK(H5Pcreate(class));
}

static hid_t
decoded(hid_t id)
{
    size_t nbytes = 0;
    OK(H5Pencode2(id, NULL, &nbytes, H5P_DEFAULT));
    void *bytes = malloc(nbytes);
    OK(H5Pencode1(id, bytes, &nbytes));
    hid_t result = OK(H5Pdecode(bytes));
    free(bytes);
    return result;
}

/* Goes on with what a copy, and for an encoded setting also its encoding, preserves of the list. */
static void
after_change(hid_t before, bool is_encoded)
{
    assert_false(OK(H5Pequal(before, list)));
    hid_t copy = OK(H5Pcopy(list)), next = is_encoded ? decoded(copy) : OK(H5Pcopy(copy));
    assert_true(OK(H5Pequal(list, next)));
    OK(H5Pclose(before) | H5Pclose(copy) | H5Pclose(list));
    list = next;
}

#define CHANGE(call, is_encoded)          \
    do {                                  \
        hid_t before = OK(H5Pcopy(list)); \
        OK(call);                         \
        after_change(before, is_encoded); \
    } while (0)

/* Sets something, and gets it back from a decoded copy. */
#define KEEPS1(name, type, value)                 \
    do {                                          \
        type first;                               \
        CHANGE(H5Pset_##name(list, value), true); \
        OK(H5Pget_##name(list, &first));          \
        assert_true(first == (type)(value));      \
    } while (0)
#define KEEPS2(name, type, a, b)                                \
    do {                                                        \
        type first, second;                                     \
        CHANGE(H5Pset_##name(list, a, b), true);                \
        OK(H5Pget_##name(list, &first, &second));               \
        assert_true(first == (type)(a) && second == (type)(b)); \
    } while (0)
#define KEEPS_TEXT(name, text)                                                      \
    do {                                                                            \
        char stored[32];                                                            \
        CHANGE(H5Pset_##name(list, text), true);                                    \
        assert_int_equal(H5Pget_##name(list, stored, sizeof stored), strlen(text)); \
        assert_string_equal(stored, text);                                          \
    } while (0)
#define KEEPS_CALLBACK(name, type)                                              \
    do {                                                                        \
        type function;                                                          \
        void *data;                                                             \
        CHANGE(H5Pset_##name(list, (type)(void (*)(void))abort, &list), false); \
        OK(H5Pget_##name(list, &function, &data));                              \
        assert_true(function == (type)(void (*)(void))abort && data == &list);  \
    } while (0)

/* A refused call changes nothing. */
#define REFUSES(call)                            \
    do {                                         \
        hid_t before = OK(H5Pcopy(list));        \
        FAILS(call);                             \
        assert_true(OK(H5Pequal(before, list))); \
        OK(H5Pclose(before));                    \
    } while (0)

TEST(file_creation)
{
    begin(H5P_FILE_CREATE);
    KEEPS2(attr_phase_change, unsigned, 20, 10);
    KEEPS1(attr_creation_order, unsigned, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    KEEPS1(obj_track_times, bool, false);
    KEEPS1(local_heap_size_hint, size_t, 300);
    KEEPS2(link_phase_change, unsigned, 65535, 3);
    KEEPS2(est_link_info, unsigned, 9, 30);
    KEEPS1(link_creation_order, unsigned, H5P_CRT_ORDER_TRACKED);
    KEEPS1(userblock, hsize_t, 1ull << 40);
    KEEPS2(sizes, size_t, 4, 16);
    KEEPS2(sym_k, unsigned, 100, 9);
    KEEPS1(istore_k, unsigned, 32767);
    KEEPS1(shared_mesg_nindexes, unsigned, 2);
    KEEPS2(shared_mesg_phase_change, unsigned, 10, 11);
    KEEPS1(file_space_page_size, hsize_t, 512);
    unsigned types, min_nbytes;
    CHANGE(H5Pset_shared_mesg_index(list, 1, H5O_SHMESG_ATTR_FLAG, 40), true);
    OK(H5Pget_shared_mesg_index(list, 1, &types, &min_nbytes));
    assert_true(types == H5O_SHMESG_ATTR_FLAG && min_nbytes == 40);
    H5F_fspace_strategy_t strategy;
    H5F_file_space_type_t old_strategy;
    hsize_t threshold;
    bool persists;
    CHANGE(H5Pset_file_space(list, H5F_FILE_SPACE_ALL_PERSIST, 9), true);
    CHANGE(H5Pset_file_space_strategy(list, H5F_FSPACE_STRATEGY_NONE, false, 1), true);
    OK(H5Pget_file_space_strategy(list, &strategy, &persists, &threshold));
    OK(H5Pget_file_space(list, &old_strategy, NULL));
    assert_true(strategy == H5F_FSPACE_STRATEGY_NONE && old_strategy == H5F_FILE_SPACE_VFD && persists &&
                threshold == 9);
    REFUSES(H5Pset_attr_phase_change(list, 1, 2));
    REFUSES(H5Pset_link_creation_order(list, H5P_CRT_ORDER_INDEXED));
    REFUSES(H5Pset_userblock(list, 1000));
    REFUSES(H5Pset_sizes(list, 8, 3));
    REFUSES(H5Pset_istore_k(list, 0));
    REFUSES(H5Pset_shared_mesg_index(list, 2, 0, 0));
    REFUSES(H5Pset_file_space_page_size(list, 511));
    REFUSES(H5Pset_chunk(list, 1, (hsize_t[]){1}));
    OK(H5Pclose(list));
}

TEST(file_access)
{
    begin(H5P_FILE_ACCESS);
    KEEPS2(alignment, hsize_t, 10, 4096);
    KEEPS1(meta_block_size, hsize_t, 0);
    KEEPS1(small_data_block_size, hsize_t, 77);
    KEEPS1(sieve_buf_size, size_t, SIZE_MAX);
    KEEPS1(gc_references, unsigned, 1);
    KEEPS1(fclose_degree, H5F_close_degree_t, H5F_CLOSE_STRONG);
    KEEPS2(libver_bounds, H5F_libver_t, H5F_LIBVER_V18, H5F_LIBVER_V110);
    KEEPS2(file_locking, bool, false, true);
    KEEPS1(metadata_read_attempts, unsigned, 7);
    KEEPS1(relax_file_integrity_checks, uint64_t, H5F_RFIC_ALL);
    KEEPS1(family_offset, hsize_t, 1ull << 33);
    KEEPS1(multi_type, H5FD_mem_t, H5FD_MEM_GHEAP);
    KEEPS1(elink_file_cache_size, unsigned, 8);
    KEEPS1(evict_on_close, bool, true);
#ifdef H5_HAVE_PARALLEL
    KEEPS1(all_coll_metadata_ops, bool, true);
    KEEPS1(coll_metadata_write, bool, true);
    REFUSES(H5Pset_mpi_params(list, MPI_COMM_WORLD, MPI_INFO_NULL));
#endif
    size_t nslots, nbytes;
    unsigned metadata_percent, raw_percent;
    double preemption;
    CHANGE(H5Pset_cache(list, 0, 11, 12, 0.25), true);
    OK(H5Pget_cache(list, NULL, &nslots, &nbytes, &preemption));
    assert_true(nslots == 11 && nbytes == 12 && preemption == 0.25);
    CHANGE(H5Pset_page_buffer_size(list, 8192, 40, 60), true);
    OK(H5Pget_page_buffer_size(list, &nbytes, &metadata_percent, &raw_percent));
    assert_true(nbytes == 8192 && metadata_percent == 40 && raw_percent == 60);

    H5AC_cache_config_t cache = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    OK(H5Pget_mdc_config(list, &cache));
    cache.max_size = 64 << 20;
    CHANGE(H5Pset_mdc_config(list, &cache), true);
    cache.lower_hr_threshold = 1;
    REFUSES(H5Pset_mdc_config(list, &cache));
    cache.min_size = 65 << 20;
    FAILS_WITH(H5Pset_mdc_config(list, &cache), "min_size");
    H5AC_cache_image_config_t image = {H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION, true, false, -1};
    CHANGE(H5Pset_mdc_image_config(list, &image), true);
    image.generate_image = false;
    OK(H5Pget_mdc_image_config(list, &image));
    assert_true(image.generate_image);
    char location[4];
    bool is_enabled, starts;
    nbytes = sizeof location;
    CHANGE(H5Pset_mdc_log_options(list, true, "cache.log", false), true);
    OK(H5Pget_mdc_log_options(list, &is_enabled, location, &nbytes, &starts));
    assert_true(is_enabled && !starts && nbytes == sizeof "cache.log" && strcmp(location, "cac") == 0);

    KEEPS_CALLBACK(object_flush_cb, H5F_flush_cb_t);
    CHANGE(H5Pset_file_image(list, "bytes", 5), false);
    CHANGE(H5Pset_fapl_core(list, 100, false), false);
    CHANGE(H5Pset_core_write_tracking(list, true, 100), false);
    CHANGE(H5LOOMset_sync(list, true), false);
    OK(H5LOOMget_sync(list, &is_enabled));
    assert_true(is_enabled);
    REFUSES(H5Pset_alignment(list, 1, 0));
    REFUSES(H5Pset_libver_bounds(list, H5F_LIBVER_V112, H5F_LIBVER_V110));
    REFUSES(H5Pset_page_buffer_size(list, 1, 60, 41));
    REFUSES(H5Pset_cache(list, 0, 1, 1, 1.5));
    REFUSES(H5Pset_vol(list, H5FD_SEC2, NULL));
    hid_t connector;
    uint64_t capabilities = 0;
    void *info = &list;
    OK(H5Pset_vol(list, H5VL_NATIVE, NULL) | H5Pget_vol_id(list, &connector) | H5Pget_vol_info(list, &info) |
       H5Pget_vol_cap_flags(list, &capabilities));
    assert_true(connector == H5VL_NATIVE && !info && capabilities & H5VL_CAP_FLAG_DATASET_BASIC);
    OK(H5VLclose(connector) | H5Pclose(list));
}

TEST(dataset_access)
{
    begin(H5P_DATASET_ACCESS);
    size_t nslots, nbytes;
    double preemption;
    CHANGE(H5Pset_chunk_cache(list, H5D_CHUNK_CACHE_NSLOTS_DEFAULT, 0, H5D_CHUNK_CACHE_W0_DEFAULT), true);
    OK(H5Pget_chunk_cache(list, &nslots, &nbytes, &preemption));
    assert_true(nslots == 521 && nbytes == 0 && preemption == 0.75);
    KEEPS1(nlinks, size_t, 3);
    KEEPS1(elink_acc_flags, unsigned, H5F_ACC_RDWR);
    KEEPS1(virtual_view, H5D_vds_view_t, H5D_VDS_FIRST_MISSING);
    KEEPS1(virtual_printf_gap, hsize_t, 4);
    KEEPS_TEXT(elink_prefix, "links/");
    KEEPS_TEXT(virtual_prefix, "${ORIGIN}");
    KEEPS_TEXT(efile_prefix, "raw");
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_sieve_buf_size(fapl, 9));
    CHANGE(H5Pset_elink_fapl(list, fapl), true);
    hid_t stored = OK(H5Pget_elink_fapl(list));
    assert_true(stored != fapl && OK(H5Pequal(stored, fapl)));
    KEEPS_CALLBACK(elink_cb, H5L_elink_traverse_t);
    hsize_t boundary[3] = {9, 9, 9};
    CHANGE(H5Pset_append_flush(list, 2, (hsize_t[]){5, 6}, NULL, NULL), false);
    OK(H5Pget_append_flush(list, 3, boundary, NULL, NULL));
    assert_memory_equal(boundary, ((hsize_t[]){5, 6, 0}), sizeof boundary);
    REFUSES(H5Pset_nlinks(list, 0));
    REFUSES(H5Pset_elink_acc_flags(list, H5F_ACC_TRUNC));
    REFUSES(H5Pset_elink_fapl(list, list));
    REFUSES(H5Pset_append_flush(list, 1, (hsize_t[]){1ull << 32}, NULL, NULL));
    OK(H5Pclose(fapl) | H5Pclose(stored) | H5Pclose(list));
}

TEST(transfer)
{
    begin(H5P_DATASET_XFER);
    KEEPS1(hyper_vector_size, size_t, 5);
    KEEPS1(selection_io, H5D_selection_io_mode_t, H5D_SELECTION_IO_MODE_ON);
    KEEPS1(modify_write_buf, bool, true);
    KEEPS_TEXT(data_transform, "2*x + 1");
    CHANGE(H5Pset_buffer(list, 99, NULL, NULL), true);
    CHANGE(H5Pset_preserve(list, true), true);
    CHANGE(H5Pset_edc_check(list, H5Z_DISABLE_EDC), true);
    CHANGE(H5Pset_btree_ratios(list, 0, 0.25, 1), true);
    double middle;
    OK(H5Pget_btree_ratios(list, NULL, &middle, NULL));
    assert_true(H5Pget_buffer(list, NULL, NULL) == 99 && H5Pget_preserve(list) == 1 &&
                H5Pget_edc_check(list) == H5Z_DISABLE_EDC && middle == 0.25);
    KEEPS_CALLBACK(type_conv_cb, H5T_conv_except_func_t);
    CHANGE(H5Pset_filter_callback(list, NULL, &list), false);
    void *allocate_data, *free_data;
    CHANGE(H5Pset_vlen_mem_manager(list, NULL, &list, NULL, &middle), false);
    OK(H5Pget_vlen_mem_manager(list, NULL, &allocate_data, NULL, &free_data));
    assert_true(allocate_data == &list && free_data == &middle);
    CHANGE(H5Pset_dataset_io_hyperslab_selection(list, 1, H5S_SELECT_SET, (hsize_t[]){1}, NULL, (hsize_t[]){1}, NULL),
           false);
    CHANGE(H5Pset_dataset_io_hyperslab_selection(list, 1, H5S_SELECT_OR, (hsize_t[]){3}, NULL, (hsize_t[]){2}, NULL),
           false);
    REFUSES(H5Pset_dataset_io_hyperslab_selection(list, 2, H5S_SELECT_OR, (hsize_t[]){0, 0}, NULL, (hsize_t[]){1, 1},
                                                  NULL));
    REFUSES(H5Pset_data_transform(list, "2*(x"));
    REFUSES(H5Pset_buffer(list, 0, NULL, NULL));

    int values[3];
    hid_t file = OK(H5Fcreate("transfer.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)),
          space = OK(H5Screate_simple(1, (hsize_t[]){5}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "d", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int[]){0, 10, 20, 30, 40}));
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_BLOCK, H5S_PLIST, list, values));
    assert_memory_equal(values, ((int[]){21, 61, 81}), sizeof values);
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Fclose(file) | H5Pclose(list));
}

TEST(links_and_copies)
{
    begin(H5P_LINK_CREATE);
    KEEPS1(char_encoding, H5T_cset_t, H5T_CSET_UTF8);
    KEEPS1(create_intermediate_group, unsigned, 1);
    REFUSES(H5Pset_char_encoding(list, H5T_CSET_RESERVED_2));
    OK(H5Pclose(list));
    begin(H5P_OBJECT_COPY);
    KEEPS1(copy_object, unsigned, H5O_COPY_ALL);
    CHANGE(H5Padd_merge_committed_dtype_path(list, "/a"), true);
    CHANGE(H5Padd_merge_committed_dtype_path(list, "/b"), true);
    CHANGE(H5Pfree_merge_committed_dtype_paths(list), true);
    KEEPS_CALLBACK(mcdt_search_cb, H5O_mcdt_search_cb_t);
    REFUSES(H5Pset_copy_object(list, H5O_COPY_ALL + 1));
    OK(H5Pclose(list));
}

TEST(filters)
{
    begin(H5P_DATASET_CREATE);
    CHANGE(H5Pset_shuffle(list), true);
    CHANGE(H5Pset_nbit(list), true);
    CHANGE(H5Pset_scaleoffset(list, H5Z_SO_INT, 3), true);
    CHANGE(H5Pset_deflate(list, 9), true);
    CHANGE(H5Pset_fletcher32(list), true);
    assert_true(OK(H5Pall_filters_avail(list)));
    CHANGE(H5Pset_filter(list, 40000, H5Z_FLAG_OPTIONAL, 6, (unsigned[]){1, 2, 3, 4, 5, 6}), true);
    assert_false(OK(H5Pall_filters_avail(list)));
    CHANGE(H5Pmodify_filter(list, H5Z_FILTER_DEFLATE, 0, 1, (unsigned[]){2}), true);
    CHANGE(H5Premove_filter(list, H5Z_FILTER_NBIT), true);
    assert_int_equal(H5Pget_nfilters(list), 5);
    unsigned flags, values[3] = {0}, config;
    size_t nvalues = 2;
    char name[5];
    assert_int_equal(H5Pget_filter1(list, 4, &flags, &nvalues, values, sizeof name, name), 40000);
    assert_true(flags == H5Z_FLAG_OPTIONAL && nvalues == 6 && values[1] == 2 && values[2] == 0 && !*name);
    nvalues = 3;
    OK(H5Pget_filter_by_id2(list, H5Z_FILTER_DEFLATE, &flags, &nvalues, values, sizeof name, name, &config));
    assert_true(flags == 0 && nvalues == 1 && values[0] == 2 && strcmp(name, "defl") == 0 &&
                config & H5Z_FILTER_CONFIG_ENCODE_ENABLED);
    REFUSES(H5Pget_filter_by_id1(list, H5Z_FILTER_NBIT, NULL, NULL, NULL, 0, NULL));
    REFUSES(H5Pget_filter2(list, 5, NULL, NULL, NULL, 0, NULL, NULL));
    REFUSES(H5Pmodify_filter(list, H5Z_FILTER_NBIT, 0, 0, NULL));
    REFUSES(H5Pset_deflate(list, 10));
    REFUSES(H5Pset_szip(list, H5_SZIP_NN_OPTION_MASK, 7));
    OK(H5Pclose(list));
}

TEST(layouts_and_external_files)
{
    begin(H5P_DATASET_CREATE);
    H5D_alloc_time_t time;
    hsize_t dims[2] = {0}, nbytes;
    CHANGE(H5Pset_chunk(list, 2, (hsize_t[]){65535, 65537}), true);
    assert_int_equal(H5Pget_chunk(list, 1, dims), 2);
    OK(H5Pget_alloc_time(list, &time));
    assert_true(dims[0] == 65535 && dims[1] == 0 && time == H5D_ALLOC_TIME_INCR);
    REFUSES(H5Pset_chunk(list, 2, (hsize_t[]){65536, 65536}));
    REFUSES(H5Pset_chunk(list, 1, (hsize_t[]){0}));
    unsigned options;
    CHANGE(H5Pset_chunk_opts(list, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS), false);
    OK(H5Pget_chunk_opts(list, &options));
    assert_int_equal(options, H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS);
    CHANGE(H5Pset_layout(list, H5D_CONTIGUOUS), true);
    REFUSES(H5Pget_chunk(list, 2, dims));
    KEEPS1(alloc_time, H5D_alloc_time_t, H5D_ALLOC_TIME_EARLY);
    KEEPS1(fill_time, H5D_fill_time_t, H5D_FILL_TIME_NEVER);
    KEEPS1(dset_no_attrs_hint, bool, true);
    CHANGE(H5Pset_external(list, "first", 8, 100), true);
    REFUSES(H5Pset_external(list, "too large", 0, H5F_UNLIMITED - 1));
    CHANGE(H5Pset_external(list, "second", 0, H5F_UNLIMITED), true);
    REFUSES(H5Pset_external(list, "third", 0, 1));
    char name[8];
    off_t offset;
    assert_int_equal(H5Pget_external_count(list), 2);
    OK(H5Pget_external(list, 0, sizeof name, name, &offset, &nbytes));
    assert_true(strcmp(name, "first") == 0 && offset == 8 && nbytes == 100);
    OK(H5Pclose(list));
}

TEST(fill_values_are_converted_and_copied_deeply)
{
    begin(H5P_DATASET_CREATE);
    H5D_fill_value_t status;
    int number = 1;
    OK(H5Pget_fill_value(list, H5T_NATIVE_INT, &number));
    assert_int_equal(number, 0);
    CHANGE(H5Pset_fill_value(list, H5T_NATIVE_DOUBLE, &(double){-7.5}), true);
    OK(H5Pget_fill_value(list, H5T_NATIVE_INT, &number));
    assert_int_equal(number, -7);
    CHANGE(H5Pset_fill_value(list, H5I_INVALID_HID, NULL), true);
    OK(H5Pfill_value_defined(list, &status));
    assert_int_equal(status, H5D_FILL_VALUE_UNDEFINED);
    REFUSES(H5Pget_fill_value(list, H5T_NATIVE_INT, &number));

    hid_t string = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(string, H5T_VARIABLE));
    hid_t sequence = OK(H5Tvlen_create(string)), record = OK(H5Tcreate(H5T_COMPOUND, sizeof(hvl_t)));
    OK(H5Tinsert(record, "words", 0, sequence));
    char word[] = "first";
    hvl_t words = {2, (char *[]){word, "second"}}, stored;
    CHANGE(H5Pset_fill_value(list, record, &words), true);
    word[0] = 'F';
    OK(H5Pget_fill_value(list, record, &stored));
    assert_string_equal(((char **)stored.p)[0], "first");
    CHANGE(H5Pset_fill_value(list, record, &words), true);

    hid_t scalar = OK(H5Screate(H5S_SCALAR));
    OK(H5Treclaim(record, scalar, H5P_DEFAULT, &stored));
    OK(H5Sclose(scalar) | H5Tclose(record) | H5Tclose(sequence) | H5Tclose(string) | H5Pclose(list));
}

static hid_t
blocks(hsize_t count, hsize_t length)
{
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){20}, (hsize_t[]){H5S_UNLIMITED}));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0}, (hsize_t[]){5}, &count, &length));
    return space;
}

TEST(virtual_mappings)
{
    begin(H5P_DATASET_CREATE);
    hid_t three = blocks(1, 3), six = blocks(2, 3), endless = blocks(H5S_UNLIMITED, 3),
          touching = blocks(H5S_UNLIMITED, 5), five = blocks(1, 5), points = blocks(1, 1);
    OK(H5Sselect_elements(points, H5S_SELECT_SET, 3, (hsize_t[]){1, 2, 7}));
    REFUSES(H5Pset_virtual(list, six, "f", "d", three));
    REFUSES(H5Pset_virtual(list, three, "f", "d", points));
    REFUSES(H5Pset_virtual(list, three, "f%b", "d", three));
    REFUSES(H5Pset_virtual(list, three, "f", "100%", three));
    REFUSES(H5Pset_virtual(list, endless, "f", "d", three));
    REFUSES(H5Pset_virtual(list, endless, "f%b", "d", six));
    CHANGE(H5Pset_virtual(list, six, "100%%", "d", six), true);
    CHANGE(H5Pset_virtual(list, endless, "f", "d%b", three), true);
    CHANGE(H5Pset_virtual(list, touching, "f", "d%b", five), true);
    CHANGE(H5Pset_virtual(list, endless, "f", "d", endless), true);
    size_t count;
    char name[8];
    OK(H5Pget_virtual_count(list, &count));
    assert_int_equal(count, 4);
    assert_int_equal(H5Pget_virtual_filename(list, 0, name, sizeof name), 5);
    assert_string_equal(name, "100%%");
    assert_int_equal(H5Pget_virtual_dsetname(list, 1, NULL, 0), 3);
    hid_t virtual = OK(H5Pget_virtual_vspace(list, 0)), source = OK(H5Pget_virtual_srcspace(list, 1));
    assert_true(H5Sget_select_npoints(virtual) == 6 && H5Sget_select_npoints(source) == 3);
    REFUSES(H5Pget_virtual_vspace(list, 4));
    OK(H5Sclose(three) | H5Sclose(six) | H5Sclose(endless) | H5Sclose(touching) | H5Sclose(five) | H5Sclose(points) |
       H5Sclose(virtual) | H5Sclose(source) | H5Pclose(list));
}

TEST(a_damaged_encoding_gives_a_list_or_an_error)
{
    const hid_t classes[] = {H5P_FILE_CREATE, H5P_DATASET_XFER, H5P_LINK_CREATE};
    uint64_t seed = 5;
    size_t nrefused = 0;
    for (int round = 0; round < 3000; round++) {
        /* The call is not told where the buffer ends, so these are classes in which no length exceeds a byte. */
        uint8_t bytes[2048] = {0};
        size_t nbytes = sizeof bytes;
        begin(classes[round % 3]);
        OK(H5Pencode2(list, bytes, &nbytes, H5P_DEFAULT) | H5Pclose(list));
        size_t place = random_below(&seed, nbytes);
        bytes[place] = place && bytes[place - 1] == 0 ? 0 : (uint8_t)random_next(&seed);
        H5E_BEGIN_TRY list = H5Pdecode(bytes);
        H5E_END_TRY
        if (list < 0)
            nrefused++;
        else
            OK(H5Pclose(decoded(list)) | H5Pclose(list));
    }
    assert_in_range(nrefused, 1000, 2999);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(file_creation),
        cmocka_unit_test(file_access),
        cmocka_unit_test(dataset_access),
        cmocka_unit_test(transfer),
        cmocka_unit_test(links_and_copies),
        cmocka_unit_test(filters),
        cmocka_unit_test(layouts_and_external_files),
        cmocka_unit_test(fill_values_are_converted_and_copied_deeply),
        cmocka_unit_test(virtual_mappings),
        cmocka_unit_test(a_damaged_encoding_gives_a_list_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
