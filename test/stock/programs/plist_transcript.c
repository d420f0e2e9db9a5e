/*
 * Makes seeded random calls on property lists and prints what the library answers, for comparing two libraries.
 * "plist_transcript write FILE" also stores each list's encoding; "plist_transcript read FILE" describes those.
 */
#include <stdio.h>

#include "check.h"

static uint64_t seed = 1;

#define ONE_OF(type, ...) ((type[]){__VA_ARGS__})[random_below(&seed, COUNT_OF(((type[]){__VA_ARGS__})))]

static hid_t list;
static uint64_t a, b, c;
static double x, y;
static int choice;
static const char *text;

static void
draw(void)
{
    uint64_t *numbers[] = {&a, &b, &c};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = random_below(&seed, 2) ? random_below(&seed, 10)
                                             : ONE_OF(uint64_t, 16, 32, 33, 40, 60, 100, 101, 127, 128, 511, 512, 1000,
                                                      1024, 5000, 5001, 32767, 32768, 65535, 65536, 1 << 30,
                                                      (1 << 30) + 1, UINT32_MAX, 1ull << 32, UINT64_MAX);
    x = ONE_OF(double, -1, 0, 0.05, 0.25, 0.5, 1, 1.5, 20);
    y = ONE_OF(double, -1, 0, 0.5, 1, 1.5);
    choice = (int)random_below(&seed, 8) - 2;
    text = ONE_OF(const char *, "", "a", "x+1", "2*(x", "some/path", "f%b", "100%%", "50%");
}

/* Runs about one in four of the setters that it passes. */
#define TRY(call)                                                                                                   \
    do {                                                                                                            \
        draw();                                                                                                     \
        if (random_below(&seed, 4) == 0)                                                                            \
            printf("%s with %" PRIu64 " %" PRIu64 " %" PRIu64 " %g %g %d '%s': %d\n", #call, a, b, c, x, y, choice, \
                   text, (call) >= 0);                                                                              \
    } while (0)

static struct {
    hsize_t wide[4];
    size_t size[2];
    unsigned word[8];
    int number;
    double real[3];
    bool flag[2];
    off_t offset;
    char name[32];
} out;

/* Prints a getter's result and every byte that it stored. */
#define SHOW(call)                      \
    do {                                \
        memset(&out, 0, sizeof out);    \
        show(#call, (long long)(call)); \
    } while (0)

static void
show(const char *call, long long result)
{
    printf("%s = %lld:", call, result < 0 ? -1 : result);
    for (size_t i = 0; result >= 0 && i < sizeof out; i++)
        if (((uint8_t *)&out)[i])
            printf(" %zu=%u", i, ((uint8_t *)&out)[i]);
    putchar('\n');
}

static bool
has_filter(H5Z_filter_t wanted)
{
    for (int i = 0; i < H5Pget_nfilters(list); i++)
        if (H5Pget_filter2(list, i, NULL, NULL, NULL, 0, NULL, NULL) == wanted)
            return true;
    return false;
}

static void
change_object(void)
{
    TRY(H5Pset_attr_phase_change(list, a, b));
    TRY(H5Pset_attr_creation_order(list, a));
    TRY(H5Pset_obj_track_times(list, a & 1));
    TRY(H5Pset_deflate(list, a));
    TRY(H5Pset_shuffle(list));
    TRY(H5Pset_fletcher32(list));
    TRY(H5Pset_nbit(list));
    TRY(H5Pset_scaleoffset(list, choice, (int)a));
    TRY(H5Pset_szip(list, a, b));
    TRY(H5Pset_filter(list, a, b, 1 + c % 4, (unsigned[]){1, 2, 3, 4}));
    /* Stock corrupts its memory when it changes a filter that is not there, or removes one among others. */
    TRY(has_filter(1 + a % 4) ? H5Pmodify_filter(list, 1 + a % 4, b, c % 3, (unsigned[]){7, 8}) : -1);
    TRY(H5Premove_filter(list, choice ? 300 : H5Z_FILTER_ALL));
}

static void
describe_object(void)
{
    SHOW(H5Pget_attr_phase_change(list, out.word, out.word + 1));
    SHOW(H5Pget_attr_creation_order(list, out.word));
    SHOW(H5Pget_obj_track_times(list, out.flag));
    SHOW(H5Pall_filters_avail(list));
    for (int i = 0; i <= H5Pget_nfilters(list); i++)
        SHOW((out.size[0] = 4,
              H5Pget_filter2(list, i, out.word, out.size, out.word + 2, sizeof out.name, out.name, NULL)));
}

static void
change_group(void)
{
    change_object();
    TRY(H5Pset_local_heap_size_hint(list, a));
    TRY(H5Pset_link_phase_change(list, a, b));
    TRY(H5Pset_est_link_info(list, a, b));
    TRY(H5Pset_link_creation_order(list, a));
}

static void
describe_group(void)
{
    describe_object();
    SHOW(H5Pget_local_heap_size_hint(list, out.size));
    SHOW(H5Pget_link_phase_change(list, out.word, out.word + 1));
    SHOW(H5Pget_est_link_info(list, out.word, out.word + 1));
    SHOW(H5Pget_link_creation_order(list, out.word));
}

static void
change_file(void)
{
    change_group();
    TRY(H5Pset_userblock(list, a));
    TRY(H5Pset_sizes(list, a, b));
    TRY(H5Pset_sym_k(list, a % 100000, b % 65536));
    TRY(H5Pset_istore_k(list, a % 100000));
    TRY(H5Pset_shared_mesg_nindexes(list, a));
    TRY(H5Pset_shared_mesg_index(list, a, b, c));
    TRY(H5Pset_shared_mesg_phase_change(list, a, b));
    TRY(H5Pset_file_space_strategy(list, choice + 2, a & 1, b));
    TRY(H5Pset_file_space_page_size(list, a));
    TRY(H5Pset_file_space(list, 1 + a % 6, b | 1));
}

static void
describe_file(void)
{
    describe_group();
    SHOW(H5Pget_userblock(list, out.wide));
    SHOW(H5Pget_sizes(list, out.size, out.size + 1));
    SHOW(H5Pget_sym_k(list, out.word, out.word + 1));
    SHOW(H5Pget_istore_k(list, out.word));
    SHOW(H5Pget_shared_mesg_nindexes(list, out.word));
    for (unsigned i = 0; i < 9; i++)
        SHOW(H5Pget_shared_mesg_index(list, i, out.word, out.word + 1));
    SHOW(H5Pget_shared_mesg_phase_change(list, out.word, out.word + 1));
    SHOW(H5Pget_file_space_strategy(list, (void *)out.word, out.flag, out.wide));
    SHOW(H5Pget_file_space_page_size(list, out.wide));
    SHOW(H5Pget_file_space(list, (void *)out.word, out.wide));
    SHOW(H5Pget_version(list, out.word, out.word + 1, out.word + 2, out.word + 3));
}

static hid_t
some_selection(uint64_t kind)
{
    hid_t space = H5Screate_simple(1, (hsize_t[]){kind % 2 ? 4 : 8}, (hsize_t[]){H5S_UNLIMITED});
    if (kind % 5 < 3)
        H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0}, (hsize_t[]){6},
                            (hsize_t[]){kind % 5 ? 1 : H5S_UNLIMITED}, (hsize_t[]){4});
    return space;
}

/* Stock leaves a refused mapping half added, so each is tried on a copy first. */
static int
add_mapping(void)
{
    hid_t virtual = some_selection(a), source = some_selection(b), trial = H5Pcreate(H5P_DATASET_CREATE);
    int status = H5Pset_virtual(trial, virtual, "file", text, source);
    if (status >= 0)
        status = H5Pset_virtual(list, virtual, "file", text, source);
    H5Pclose(trial);
    H5Sclose(virtual);
    H5Sclose(source);
    return status;
}

static void
change_dataset(void)
{
    change_object();
    TRY(H5Pset_layout(list, choice));
    TRY(H5Pset_chunk(list, choice % 4, (hsize_t[]){a, b, c}));
    TRY(add_mapping());
    TRY(H5Pset_dset_no_attrs_hint(list, a & 1));
    TRY(H5Pset_external(list, text, choice, a));
    TRY(H5Pset_fill_value(list, a & 1 ? H5T_NATIVE_DOUBLE : H5T_NATIVE_UINT64,
                          choice < 0 ? NULL
                          : a & 1    ? (void *)&x
                                     : &b));
    TRY(H5Pset_alloc_time(list, choice));
    TRY(H5Pset_fill_time(list, choice));
}

static hssize_t
count_and_close(hid_t space)
{
    hssize_t count =
        H5Sget_select_type(space) == H5S_SEL_ALL ? H5Sget_simple_extent_npoints(space) : H5Sis_regular_hyperslab(space);
    H5Sclose(space);
    return count;
}

static void
describe_dataset(void)
{
    describe_object();
    SHOW(H5Pget_layout(list));
    SHOW(H5Pget_chunk(list, 2, out.wide));
    SHOW(H5Pget_chunk_opts(list, out.word));
    SHOW(H5Pget_dset_no_attrs_hint(list, out.flag));
    for (int i = 0; i <= H5Pget_external_count(list); i++)
        SHOW(H5Pget_external(list, i, 5, out.name, &out.offset, out.wide));
    SHOW(H5Pget_virtual_count(list, out.size));
    for (size_t i = 0, count = out.size[0]; i < count; i++) {
        SHOW(H5Pget_virtual_filename(list, i, out.name, sizeof out.name));
        SHOW(H5Pget_virtual_dsetname(list, i, out.name, sizeof out.name));
        SHOW(count_and_close(H5Pget_virtual_vspace(list, i)));
        SHOW(count_and_close(H5Pget_virtual_srcspace(list, i)));
    }
    SHOW(H5Pfill_value_defined(list, (void *)out.word));
    SHOW(H5Pget_fill_value(list, H5T_NATIVE_INT, &out.number));
    SHOW(H5Pget_alloc_time(list, (void *)out.word));
    SHOW(H5Pget_fill_time(list, (void *)out.word));
}

static int
change_cache(void)
{
    H5AC_cache_config_t config = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    H5Pget_mdc_config(list, &config);
    size_t *sizes[] = {&config.initial_size, &config.max_size, &config.min_size, &config.max_increment,
                       &config.dirty_bytes_threshold};
    double *reals[] = {&config.min_clean_fraction, &config.lower_hr_threshold, &config.increment,
                       &config.flash_multiple,     &config.flash_threshold,    &config.upper_hr_threshold,
                       &config.decrement,          &config.empty_reserve};
    int *numbers[] = {(int *)&config.incr_mode, (int *)&config.flash_incr_mode, (int *)&config.decr_mode,
                      &config.epochs_before_eviction, &config.metadata_write_strategy};
    if (a % 4 == 0)
        *sizes[b % COUNT_OF(sizes)] = c;
    else if (a % 4 == 1)
        *numbers[b % COUNT_OF(numbers)] = choice;
    else
        *reals[b % COUNT_OF(reals)] = x;
    return H5Pset_mdc_config(list, &config);
}

static void
change_access(void)
{
    TRY(H5Pset_alignment(list, a, b));
    TRY(H5Pset_meta_block_size(list, a));
    TRY(H5Pset_small_data_block_size(list, a));
    TRY(H5Pset_sieve_buf_size(list, a));
    TRY(H5Pset_gc_references(list, a));
    TRY(H5Pset_fclose_degree(list, a % 4));
    TRY(H5Pset_libver_bounds(list, choice, a));
    TRY(H5Pset_file_locking(list, a & 1, b & 1));
    TRY(H5Pset_metadata_read_attempts(list, a));
    TRY(H5Pset_relax_file_integrity_checks(list, a % 4));
    TRY(H5Pset_family_offset(list, a));
    TRY(H5Pset_multi_type(list, a % 7));
    TRY(H5Pset_cache(list, choice, a, b, x));
    TRY(H5Pset_elink_file_cache_size(list, a));
    TRY(H5Pset_evict_on_close(list, a & 1));
    TRY(H5Pset_page_buffer_size(list, a, b, c));
    TRY(H5Pset_mdc_image_config(list, &(H5AC_cache_image_config_t){choice, a & 1, b == 1, c ? -1 : 3}));
    TRY(H5Pset_mdc_log_options(list, a & 1, "log", b & 1));
    TRY(H5Pset_all_coll_metadata_ops(list, a & 1));
    TRY(H5Pset_coll_metadata_write(list, a & 1));
    for (int i = 0; i < 8; i++)
        TRY(change_cache());
}

static void
describe_access(void)
{
    SHOW(H5Pget_alignment(list, out.wide, out.wide + 1));
    SHOW(H5Pget_meta_block_size(list, out.wide));
    SHOW(H5Pget_small_data_block_size(list, out.wide));
    SHOW(H5Pget_sieve_buf_size(list, out.size));
    SHOW(H5Pget_gc_references(list, out.word));
    SHOW(H5Pget_fclose_degree(list, (void *)out.word));
    SHOW(H5Pget_libver_bounds(list, (void *)out.word, (void *)(out.word + 1)));
    SHOW(H5Pget_file_locking(list, out.flag, out.flag + 1));
    SHOW(H5Pget_metadata_read_attempts(list, out.word));
    SHOW(H5Pget_relax_file_integrity_checks(list, out.wide));
    SHOW(H5Pget_family_offset(list, out.wide));
    SHOW(H5Pget_multi_type(list, (void *)out.word));
    SHOW(H5Pget_cache(list, &out.number, out.size, out.size + 1, out.real));
    SHOW(H5Pget_elink_file_cache_size(list, out.word));
    SHOW(H5Pget_evict_on_close(list, out.flag));
    SHOW(H5Pget_page_buffer_size(list, out.size, out.word, out.word + 1));
    SHOW(H5Pget_mdc_log_options(list, out.flag, NULL, out.size, out.flag + 1));
    SHOW(H5Pget_all_coll_metadata_ops(list, out.flag));
    SHOW(H5Pget_coll_metadata_write(list, out.flag));
    H5AC_cache_image_config_t image = {.version = H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION};
    H5AC_cache_config_t cache = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    SHOW(H5Pget_mdc_image_config(list, &image));
    SHOW(H5Pget_mdc_config(list, &cache));
    printf("%d %d; %zu %zu %zu %zu %zu %ld; %g %g %g %g %g %g %g %g; %d %d %d %d %d\n", image.generate_image,
           image.entry_ageout, cache.initial_size, cache.max_size, cache.min_size, cache.max_decrement,
           cache.dirty_bytes_threshold, cache.epoch_length, cache.min_clean_fraction, cache.lower_hr_threshold,
           cache.increment, cache.flash_multiple, cache.flash_threshold, cache.upper_hr_threshold, cache.decrement,
           cache.empty_reserve, cache.incr_mode, cache.flash_incr_mode, cache.decr_mode, cache.epochs_before_eviction,
           cache.metadata_write_strategy);
}

static int
set_external_fapl(void)
{
    hid_t fapl = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_sieve_buf_size(fapl, a);
    int status = H5Pset_elink_fapl(list, fapl);
    H5Pclose(fapl);
    return status;
}

static void
change_dataset_access(void)
{
    TRY(H5Pset_nlinks(list, a));
    TRY(H5Pset_elink_prefix(list, text));
    TRY(H5Pset_elink_acc_flags(list, a));
    TRY(set_external_fapl());
    TRY(H5Pset_all_coll_metadata_ops(list, a & 1));
    TRY(H5Pset_chunk_cache(list, a, b, x));
    TRY(H5Pset_virtual_view(list, choice));
    TRY(H5Pset_virtual_printf_gap(list, a));
    TRY(H5Pset_virtual_prefix(list, text));
    TRY(H5Pset_efile_prefix(list, choice ? text : NULL));
    TRY(H5Pset_append_flush(list, a % 3, (hsize_t[]){b, c}, NULL, choice ? NULL : &a));
}

static void
describe_dataset_access(void)
{
    SHOW(H5Pget_nlinks(list, out.size));
    SHOW(H5Pget_elink_prefix(list, out.name, 5));
    SHOW(H5Pget_elink_acc_flags(list, out.word));
    hid_t fapl = H5Pget_elink_fapl(list);
    SHOW(H5Pget_sieve_buf_size(fapl, out.size));
    H5Pclose(fapl);
    SHOW(H5Pget_all_coll_metadata_ops(list, out.flag));
    SHOW(H5Pget_chunk_cache(list, out.size, out.size + 1, out.real));
    SHOW(H5Pget_virtual_view(list, (void *)out.word));
    SHOW(H5Pget_virtual_printf_gap(list, out.wide));
    SHOW(H5Pget_virtual_prefix(list, out.name, 5));
    SHOW(H5Pget_efile_prefix(list, out.name, 5));
    SHOW(H5Pget_append_flush(list, 3, out.wide, NULL, NULL));
}

static void
change_transfer(void)
{
    TRY(H5Pset_buffer(list, a, NULL, NULL));
    TRY(H5Pset_preserve(list, a & 1));
    TRY(H5Pset_edc_check(list, choice));
    TRY(H5Pset_btree_ratios(list, x, y, 0.5));
    TRY(H5Pset_hyper_vector_size(list, a));
    TRY(H5Pset_data_transform(list, a & 1 ? "x+1" : "(x-2)*3"));
    TRY(H5Pset_selection_io(list, a % 3));
    TRY(H5Pset_modify_write_buf(list, a & 1));
    TRY(H5Pset_dxpl_mpio(list, choice));
}

static void
describe_transfer(void)
{
    SHOW(H5Pget_buffer(list, NULL, NULL));
    SHOW(H5Pget_preserve(list));
    SHOW(H5Pget_edc_check(list));
    SHOW(H5Pget_btree_ratios(list, out.real, out.real + 1, out.real + 2));
    SHOW(H5Pget_hyper_vector_size(list, out.size));
    SHOW(H5Pget_data_transform(list, out.name, sizeof out.name));
    SHOW(H5Pget_selection_io(list, (void *)out.word));
    SHOW(H5Pget_modify_write_buf(list, out.flag));
    SHOW(H5Pget_dxpl_mpio(list, (void *)out.word));
    SHOW(H5Pget_mpio_no_collective_cause(list, out.word, out.word + 1));
}

static void
change_small(void)
{
    TRY(H5Pset_char_encoding(list, choice));
    TRY(H5Pset_create_intermediate_group(list, a));
    TRY(H5Pset_copy_object(list, a));
    TRY(H5Padd_merge_committed_dtype_path(list, text));
}

static void
describe_small(void)
{
    SHOW(H5Pget_char_encoding(list, (void *)out.word));
    SHOW(H5Pget_create_intermediate_group(list, out.word));
    SHOW(H5Pget_copy_object(list, out.word));
}

static herr_t
print_property(hid_t id, const char *name, void *data)
{
    (void)data;
    if (strncmp(name, "h5loom", 6) != 0 && H5Pget_size(id, name, out.size) >= 0)
        printf("property '%s' of %zu bytes\n", name, out.size[0]);
    return 0;
}

int
main(int argc, char **argv)
{
    bool writes = argc == 3 && strcmp(argv[1], "write") == 0;
    FILE *encodings = argc == 3 ? fopen(argv[2], writes ? "wb" : "rb") : NULL;
    if (!encodings)
        return 2;
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const struct kind {
        hid_t class;
        void (*change)(void), (*describe)(void);
    } kinds[] = {
        {H5P_DATATYPE_CREATE, change_object, describe_object},
        {H5P_GROUP_CREATE, change_group, describe_group},
        {H5P_FILE_CREATE, change_file, describe_file},
        {H5P_DATASET_CREATE, change_dataset, describe_dataset},
        {H5P_FILE_ACCESS, change_access, describe_access},
        {H5P_DATASET_ACCESS, change_dataset_access, describe_dataset_access},
        {H5P_GROUP_ACCESS, change_dataset_access, describe_dataset_access},
        {H5P_DATASET_XFER, change_transfer, describe_transfer},
        {H5P_LINK_CREATE, change_small, describe_small},
        {H5P_ATTRIBUTE_CREATE, change_small, describe_small},
        {H5P_OBJECT_COPY, change_small, describe_small},
    };
    for (size_t round = 0; round < 200 * COUNT_OF(kinds); round++) {
        const struct kind *kind = &kinds[round % COUNT_OF(kinds)];
        static uint8_t bytes[8192];
        size_t nbytes = sizeof bytes;
        if (writes) {
            hid_t original = list = H5Pcreate(kind->class);
            if (round < COUNT_OF(kinds))
                H5Piterate(list, NULL, print_property, NULL);
            for (size_t i = 0; i < round / COUNT_OF(kinds) % 8; i++)
                kind->change();
            list = H5Pcopy(original);
            SHOW(H5Pclose(original));
            if (H5Pencode2(list, bytes, &nbytes, H5P_DEFAULT) < 0 || fwrite(bytes, sizeof bytes, 1, encodings) != 1)
                return 1;
            printf("encoded in %zu bytes\n", nbytes);
        } else if (fread(bytes, sizeof bytes, 1, encodings) != 1 || (list = H5Pdecode(bytes)) < 0) {
            return 1;
        }
        kind->describe();
        H5Pclose(list);
    }
    return fclose(encodings) != 0;
}
