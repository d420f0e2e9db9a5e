/* The filters' streams, checked against plain reference code and zlib, and filters that a program brings. */
#include <math.h>
#include <zlib.h>

#include "stock_reader.h"

enum {
    MAX_NBYTES = 1 << 18,
    OWN_FILTER = 305
};

static hid_t file;
static uint64_t seed;
static uint8_t values[MAX_NBYTES], stored[2 * MAX_NBYTES], found[MAX_NBYTES];
static uint32_t skipped;

static hid_t
chunked(hsize_t count)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_chunk(dcpl, 1, &count));
    return dcpl;
}

/* A dataset of one chunk, which replaces the previous one. */
static hid_t
try_create(hid_t type, hid_t dcpl)
{
    hsize_t count;
    OK(H5Pget_chunk(dcpl, 1, &count));
    if (H5Lexists(file, "d", H5P_DEFAULT) > 0)
        OK(H5Ldelete(file, "d", H5P_DEFAULT));
    hid_t space = OK(H5Screate_simple(1, &count, NULL));
    hid_t dataset = H5Dcreate2(file, "d", type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT);
    if (dataset >= 0)
        OK(H5Sclose(space));
    return dataset;
}

static herr_t
read_back(hid_t type, hid_t dxpl)
{
    hid_t dataset = OK(H5Dopen2(file, "d", H5P_DEFAULT));
    herr_t status = H5Dread(dataset, type, H5S_ALL, H5S_ALL, dxpl, found);
    hid_t errors = H5Eget_current_stack();
    OK(H5Dclose(dataset));
    OK(H5Eset_current_stack(errors));
    return status;
}

/* Writes the values, fetches the stream and what is read from it, closes the list and returns the stream's size. */
static size_t
round_trip(hid_t type, hid_t dcpl)
{
    hid_t dataset = OK(try_create(type, dcpl));
    OK(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Dflush(dataset));
    hsize_t nbytes;
    OK(H5Dget_chunk_storage_size(dataset, (hsize_t[]){0}, &nbytes));
    OK(H5Dread_chunk(dataset, H5P_DEFAULT, (hsize_t[]){0}, &skipped, stored));
    OK(H5Dclose(dataset));
    OK(H5Pclose(dcpl));
    OK(read_back(type, H5P_DEFAULT));
    return nbytes;
}

static void
replace_stream(size_t nbytes)
{
    hid_t dataset = OK(H5Dopen2(file, "d", H5P_DEFAULT));
    OK(H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, (hsize_t[]){0}, nbytes, stored));
    OK(H5Dclose(dataset));
}

static void
fill_randomly(size_t start, size_t nbytes, unsigned bound)
{
    for (size_t i = start; i < start + nbytes; i++)
        values[i] = (uint8_t)random_below(&seed, bound);
}

TEST(shuffle_transposes_every_size)
{
    for (size_t size = 1; size <= 17; size++) {
        size_t count = 1 + random_below(&seed, 700);
        hid_t dcpl = chunked(count), type = OK(H5Tcreate(H5T_OPAQUE, size));
        OK(H5Pset_shuffle(dcpl));
        fill_randomly(0, size * count, 256);
        assert_int_equal(round_trip(type, dcpl), size * count);
        for (size_t i = 0; i < size * count; i++)
            assert_int_equal(stored[i % size * count + i / size], values[i]);
        assert_memory_equal(found, values, size * count);
    }
}

static H5Z_cb_return_t
forgive(H5Z_filter_t filter, void *bytes __attribute__((unused)), size_t nbytes __attribute__((unused)), void *seen)
{
    *(H5Z_filter_t *)seen = filter;
    return H5Z_CB_CONT;
}

TEST(fletcher32_finds_damage)
{
    static const size_t sizes[] = {1, 3, 16, 4097, 70001, 8192, 8192};
    for (size_t k = 0; k < COUNT_OF(sizes); k++) {
        size_t nbytes = sizes[k];
        fill_randomly(0, nbytes, 256);
        if (nbytes == 8192)
            memset(values, k % 2 ? 0xff : 0, nbytes);
        values[nbytes] = 0;
        uint32_t first = 0, second = 0;
        for (size_t i = 0; i < nbytes; i += 2) {
            first += (uint32_t)values[i] << 8 | values[i + 1];
            first = (first & 0xffff) + (first >> 16);
            second += first;
            second = (second & 0xffff) + (second >> 16);
        }
        hid_t dcpl = chunked(nbytes);
        OK(H5Pset_fletcher32(dcpl));
        assert_int_equal(round_trip(H5T_NATIVE_UCHAR, dcpl), nbytes + 4);
        const uint8_t checksum[] = {first & 0xff, first >> 8, second & 0xff, second >> 8};
        assert_memory_equal(stored + nbytes, checksum, 4);
    }
    stored[5] ^= 1;
    replace_stream(8192 + 4);
    FAILS_WITH(read_back(H5T_NATIVE_UCHAR, H5P_DEFAULT), "Fletcher32");
    hid_t dxpl = OK(H5Pcreate(H5P_DATASET_XFER));
    H5Z_filter_t seen = 0;
    OK(H5Pset_filter_callback(dxpl, forgive, &seen));
    OK(read_back(H5T_NATIVE_UCHAR, dxpl));
    assert_int_equal(seen, H5Z_FILTER_FLETCHER32);
    OK(H5Pset_filter_callback(dxpl, NULL, NULL));
    OK(H5Pset_edc_check(dxpl, H5Z_DISABLE_EDC));
    OK(read_back(H5T_NATIVE_UCHAR, dxpl));
    assert_int_equal(found[5], 1);
}

/* Noise is stored without a search for matches, which must not lose those that there are. */
TEST(deflate_is_read_by_zlib_and_is_as_small)
{
    for (unsigned round = 0; round < 20; round++) {
        size_t nnoisy = round % 4 == 0 ? MAX_NBYTES : random_below(&seed, MAX_NBYTES), period = 5000 + 1000 * round;
        fill_randomly(0, nnoisy, 256);
        fill_randomly(nnoisy, MAX_NBYTES - nnoisy, 100);
        for (size_t i = nnoisy / 2 + period; round % 2 && i < MAX_NBYTES; i++)
            values[i] = values[i - period];
        hid_t dcpl = chunked(MAX_NBYTES);
        OK(H5Pset_deflate(dcpl, round / 2));
        size_t nbytes = round_trip(H5T_NATIVE_UCHAR, dcpl);
        assert_memory_equal(found, values, MAX_NBYTES);
        uLongf length = MAX_NBYTES;
        memset(found, 0, sizeof found);
        assert_int_equal(uncompress(found, &length, stored, nbytes), Z_OK);
        assert_memory_equal(found, values, MAX_NBYTES);
        length = sizeof stored;
        assert_int_equal(compress2(stored, &length, values, MAX_NBYTES, (int)round / 2), Z_OK);
        assert_in_range(nbytes, 1, length + length / 50);
    }
}

/* Data on which some of libdeflate's levels fall well behind zlib's: labels, a ramp of floats and a rounded field. */
TEST(deflate_is_as_small_on_regular_numbers)
{
    for (unsigned round = 0; round < 3 * 7; round++) {
        const unsigned kind = round % 3, level = 1 + round / 3;
        for (int i = 0, label = 0; i < MAX_NBYTES / 4; i++) {
            label = i % 20 ? label : (int)random_below(&seed, 50);
            float real =
                kind == 1 ? (float)i : (float)(floor(4096 * sin(i / 3000.0)) + (double)random_below(&seed, 16));
            memcpy(values + 4 * i, kind ? (void *)&real : (void *)&label, 4);
        }
        hid_t dcpl = chunked(MAX_NBYTES / 4);
        OK(H5Pset_deflate(dcpl, level));
        size_t nbytes = round_trip(kind ? H5T_NATIVE_FLOAT : H5T_NATIVE_INT, dcpl);
        assert_memory_equal(found, values, MAX_NBYTES);
        uLongf length = sizeof stored;
        assert_int_equal(compress2(stored, &length, values, MAX_NBYTES, (int)level), Z_OK);
        assert_in_range(nbytes, 1, length + length / 40);
    }
}

/* The compressor is chosen by the level, the size of the elements and of the chunk, and whether they are shuffled. */
TEST(deflate_is_as_small_at_low_levels)
{
    static uint8_t planes[MAX_NBYTES];
    for (unsigned round = 0; round < 4 * 2 * 2 * 2; round++) {
        const unsigned level = 1 + round % 4;
        const bool shuffles = round & 4;
        const size_t size = round & 8 ? 2 : 4, nbytes = round & 16 ? 24 << 10 : MAX_NBYTES, count = nbytes / size;
        for (size_t i = 0; i < count; i++) {
            const float real =
                (float)(2000 * sin((double)i / 90) + 300 * sin((double)i / 7)) + (float)random_below(&seed, 8);
            memcpy(values + size * i, size == 4 ? (const void *)&real : &(int16_t){(int16_t)real}, size);
        }
        for (size_t i = 0; i < nbytes; i++)
            planes[shuffles ? i % size * count + i / size : i] = values[i];
        hid_t dcpl = chunked(count);
        OK(shuffles ? H5Pset_shuffle(dcpl) : 0);
        OK(H5Pset_deflate(dcpl, level));
        const size_t stored_nbytes = round_trip(size == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_INT16, dcpl);
        assert_memory_equal(found, values, nbytes);
        uLongf length = MAX_NBYTES;
        assert_int_equal(uncompress(found, &length, stored, stored_nbytes), Z_OK);
        assert_int_equal(length, nbytes);
        assert_memory_equal(found, planes, nbytes);
        length = sizeof stored;
        assert_int_equal(compress2(stored, &length, planes, nbytes, (int)level), Z_OK);
        assert_in_range(stored_nbytes, 1, length + length / 50);
    }
}

TEST(damaged_streams_are_errors)
{
    hid_t narrow = OK(H5Tcopy(H5T_STD_I32LE));
    OK(H5Tset_precision(narrow, 19));
    memset(values, 0, 4000);
    for (size_t i = 0; i < 1000; i++)
        values[4 * i] = (uint8_t)random_next(&seed);
    for (H5Z_filter_t filter = H5Z_FILTER_DEFLATE; filter <= H5Z_FILTER_SCALEOFFSET; filter++) {
        if (H5Zfilter_avail(filter) <= 0)
            continue;
        hid_t dcpl = chunked(1000), type = filter == H5Z_FILTER_NBIT ? narrow : H5T_STD_I32LE;
        OK(filter == H5Z_FILTER_SZIP ? H5Pset_szip(dcpl, H5_SZIP_NN_OPTION_MASK, 16)
           : filter == H5Z_FILTER_SCALEOFFSET
               ? H5Pset_scaleoffset(dcpl, H5Z_SO_INT, 0)
               : H5Pset_filter(dcpl, filter, 0, filter == H5Z_FILTER_DEFLATE, (unsigned[]){4}));
        size_t nbytes = round_trip(type, dcpl);
        assert_int_equal(skipped, 0);
        assert_memory_equal(found, values, 4000);
        /* libaec does not say when a stream ends early. */
        for (size_t kept = 3; kept < (filter == H5Z_FILTER_SZIP ? 4 : nbytes); kept += nbytes / 2) {
            replace_stream(kept);
            FAILS(read_back(type, H5P_DEFAULT));
        }
    }
}

TEST(nbit_packs_from_the_top_bit)
{
    hid_t type = OK(H5Tcopy(H5T_STD_U16BE)), dcpl = chunked(3), record = OK(H5Tcreate(H5T_COMPOUND, 18));
    OK(H5Tset_precision(type, 5));
    OK(H5Tset_offset(type, 6));
    OK(H5Pset_nbit(dcpl));
    memcpy(values, (uint8_t[]){0xff, 0xff, 0x00, 0x40, 0x04, 0x00}, 6);
    assert_int_equal(round_trip(type, dcpl), 2);
    assert_memory_equal(stored, ((uint8_t[]){0xf8, 0x60}), 2);
    assert_memory_equal(found, ((uint8_t[]){0x07, 0xc0, 0x00, 0x40, 0x04, 0x00}), 6);

    hid_t pair = OK(H5Tarray_create2(type, 1, (hsize_t[]){2}));
    OK(H5Tinsert(record, "pair", 0, pair));
    OK(H5Tinsert(record, "tag", 4, OK(H5Tcreate(H5T_OPAQUE, 14))));
    OK(H5Pset_nbit(dcpl = chunked(100)));
    fill_randomly(0, 1800, 256);
    for (size_t i = 0; i < 1800; i++)
        values[i] &= i % 18 >= 4 ? 0xff : i % 2 ? 0xc0 : 0x07;
    assert_int_equal(round_trip(record, dcpl), 100 * (10 + 14 * 8) / 8 + 1);
    assert_memory_equal(found, values, 1800);
}

/* Other writers store a chunk that needs every bit as a head and then the elements, little-endian. */
TEST(scale_offset_refuses_elements_that_were_stored_whole)
{
    const uint8_t stream[] = {16, 0, 0, 0, 8, [21] = 0x00, 0x80, 0xff, 0x7f, 0x00, 0x00, 0xff, 0xff};
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        hid_t dcpl = chunked(4);
        OK(H5Pset_scaleoffset(dcpl, H5Z_SO_INT, 0));
        hid_t dataset = OK(try_create(is_big_endian ? H5T_STD_I16BE : H5T_STD_I16LE, dcpl));
        OK(H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, (hsize_t[]){0}, sizeof stream, stream));
        FAILS_WITH(read_back(H5T_NATIVE_INT16, H5P_DEFAULT), "as wide as the elements");
        OK(H5Dclose(dataset));
        OK(H5Pclose(dcpl));
    }
}

TEST(scale_offset_keeps_the_digits_that_it_promises)
{
    double reals[500], back[500];
    for (int has_extremes = 0; has_extremes < 2; has_extremes++) {
        for (size_t i = 0; i < COUNT_OF(reals); i++)
            reals[i] = i % 9 ? (double)random_below(&seed, 1000000) / 1e4 - 40 : -9999;
        reals[7] = has_extremes ? INFINITY : 0;
        memcpy(values, reals, sizeof reals);
        hid_t dcpl = chunked(COUNT_OF(reals));
        OK(H5Pset_scaleoffset(dcpl, H5Z_SO_FLOAT_DSCALE, 2));
        OK(H5Pset_fill_value(dcpl, H5T_NATIVE_DOUBLE, &reals[0]));
        assert_int_equal(round_trip(H5T_NATIVE_DOUBLE, dcpl), has_extremes ? sizeof reals : 21 + 500 * 14 / 8 + 1);
        memcpy(back, found, sizeof back);
        for (size_t i = 0; i < COUNT_OF(reals); i++)
            assert_true(back[i] == reals[i] || (i % 9 && !has_extremes && fabs(back[i] - reals[i]) <= 0.005001));
        OK(H5Fclose(file));
        assert_stock_reads("filters.h5", "d", back, COUNT_OF(back));
        file = OK(H5Fopen("filters.h5", H5F_ACC_RDWR, H5P_DEFAULT));
    }
    const hid_t types[] = {H5T_STD_I8LE, H5T_STD_U16BE, H5T_STD_I32BE, H5T_STD_I64LE};
    for (size_t i = 0; i < 4 * COUNT_OF(types); i++) {
        hid_t dcpl = chunked(300);
        OK(H5Pset_filter(dcpl, H5Z_FILTER_SCALEOFFSET, i / 4 % 2, 2, (unsigned[]){H5Z_SO_INT, 0}));
        fill_randomly(0, 2400, i < 8 ? 256 : 16);
        round_trip(types[i % 4], dcpl);
        assert_memory_equal(found, values, 300 * H5Tget_size(types[i % 4]));
    }
    hid_t dcpl = chunked(4);
    OK(H5Pset_scaleoffset(dcpl, H5Z_SO_INT, 0));
    FAILS_WITH(try_create(H5T_C_S1, dcpl), "scale-offset needs");
}

static htri_t
wants_integers(hid_t dcpl __attribute__((unused)), hid_t type, hid_t space __attribute__((unused)))
{
    return H5Tget_class(type) == H5T_INTEGER;
}

static herr_t
learn_key(hid_t dcpl, hid_t type, hid_t space)
{
    unsigned key = (unsigned)(H5Tget_size(type) + (size_t)H5Sget_simple_extent_npoints(space)), flags;
    OK(H5Pget_filter_by_id2(dcpl, OWN_FILTER, &flags, NULL, NULL, 0, NULL, NULL));
    return H5Pmodify_filter(dcpl, OWN_FILTER, flags, 1, &key);
}

/* Refuses chunks that start with a zero, and always moves the others. */
static size_t
scramble(unsigned flags, size_t nvalues, const unsigned *key, size_t nbytes, size_t *capacity, void **bytes)
{
    const uint8_t *in = *bytes;
    if (nvalues != 1 || (!(flags & H5Z_FLAG_REVERSE) && !in[0]))
        return 0;
    uint8_t *out = H5allocate_memory(*capacity = nbytes, false);
    for (size_t i = 0; i < nbytes; i++)
        out[i] = (uint8_t)(in[i] ^ *key);
    H5free_memory(*bytes);
    *bytes = out;
    return nbytes;
}

TEST(a_program_brings_its_own_filter)
{
    H5Z_class2_t class = {H5Z_CLASS_T_VERS, OWN_FILTER, 1, 1, "scramble", wants_integers, learn_key, scramble};
    hid_t dcpl = chunked(10);
    OK(H5Pset_filter(dcpl, OWN_FILTER, H5Z_FLAG_MANDATORY, 0, NULL));
    FAILS_WITH(try_create(H5T_NATIVE_INT, dcpl), "not registered");
    OK(H5Zregister(&class));
    FAILS_WITH(try_create(H5T_NATIVE_FLOAT, dcpl), "does not suit");
    memset(values, 1, 40);
    round_trip(H5T_NATIVE_INT, dcpl);
    assert_int_equal(stored[39], 1 ^ 14);
    assert_memory_equal(found, values, 40);

    hid_t dataset = OK(H5Dopen2(file, "d", H5P_DEFAULT));
    FAILS_WITH(H5Zunregister(OWN_FILTER), "still uses");
    OK(H5Dclose(dataset));
    OK(H5Zunregister(OWN_FILTER));
    assert_int_equal(H5Zfilter_avail(OWN_FILTER), 0);
    FAILS_WITH(read_back(H5T_NATIVE_INT, H5P_DEFAULT), "'scramble'");
    FAILS(H5Zunregister(OWN_FILTER));

    OK(H5Zregister(&(H5Z_class1_t){OWN_FILTER, "old", NULL, learn_key, scramble}));
    OK(H5Pset_shuffle(dcpl = chunked(10)));
    OK(H5Pset_filter(dcpl, OWN_FILTER, H5Z_FLAG_OPTIONAL, 0, NULL));
    OK(H5Pset_filter(dcpl, OWN_FILTER + 1, H5Z_FLAG_OPTIONAL, 0, NULL));
    values[0] = 0;
    round_trip(H5T_NATIVE_INT, dcpl);
    assert_int_equal(skipped, 6);
    assert_memory_equal(found, values, 40);

    unsigned config;
    class.encoder_present = 0;
    OK(H5Zregister(&class));
    OK(H5Zget_filter_info(OWN_FILTER, &config));
    assert_int_equal(config, H5Z_FILTER_CONFIG_DECODE_ENABLED);
    OK(H5Pset_filter(dcpl = chunked(10), OWN_FILTER, H5Z_FLAG_MANDATORY, 0, NULL));
    FAILS_WITH(try_create(H5T_NATIVE_INT, dcpl), "encoding is disabled");
    FAILS(H5Zget_filter_info(OWN_FILTER + 1, &config));
    class.id = H5Z_FILTER_DEFLATE;
    FAILS_WITH(H5Zregister(&class), "predefined");
    FAILS(H5Zregister(NULL));
}

TEST(plugin_paths_can_be_edited)
{
    unsigned count, mask;
    char path[8];
    for (OK(H5PLsize(&count)); count; count--)
        OK(H5PLremove(0));
    OK(H5PLinsert("b", 0));
    OK(H5PLappend("d"));
    OK(H5PLprepend("x"));
    OK(H5PLinsert("c", 2));
    OK(H5PLreplace("a", 0));
    for (unsigned i = 0; i < 4; i++) {
        assert_int_equal(H5PLget(i, path, sizeof path), 1);
        assert_int_equal(path[0], 'a' + i);
    }
    FAILS(H5PLget(4, path, sizeof path));
    FAILS(H5PLremove(4));
    FAILS(H5PLappend(""));
    OK(H5PLset_loading_state(H5PL_VOL_PLUGIN));
    OK(H5PLget_loading_state(&mask));
    assert_int_equal(mask, H5PL_VOL_PLUGIN);
}

int
main(void)
{
    file = H5Fcreate("filters.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shuffle_transposes_every_size),
        cmocka_unit_test(fletcher32_finds_damage),
        cmocka_unit_test(deflate_is_read_by_zlib_and_is_as_small),
        cmocka_unit_test(deflate_is_as_small_on_regular_numbers),
        cmocka_unit_test(deflate_is_as_small_at_low_levels),
        cmocka_unit_test(damaged_streams_are_errors),
        cmocka_unit_test(nbit_packs_from_the_top_bit),
        cmocka_unit_test(scale_offset_refuses_elements_that_were_stored_whole),
        cmocka_unit_test(scale_offset_keeps_the_digits_that_it_promises),
        cmocka_unit_test(a_program_brings_its_own_filter),
        cmocka_unit_test(plugin_paths_can_be_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
