/* Object headers, heaps and link stores at their edges: narrow files, unknown messages, order, and reuse of space. */
#include <stdio.h>
#include <sys/stat.h>

#include "check.h"
#include "damage/checksums.h"

static const char *const path = "headers.h5";

static const char *
numbered(unsigned number, unsigned width)
{
    static char name[80000];
    snprintf(name, sizeof name, "%0*u", (int)width, number);
    return name;
}

static hid_t
file_create(H5F_libver_t oldest, hid_t fcpl)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_libver_bounds(fapl, oldest, H5F_LIBVER_LATEST));
    hid_t file = OK(H5Fcreate(path, H5F_ACC_TRUNC, fcpl, fapl));
    OK(H5Pclose(fapl));
    return file;
}

static hid_t
file_reopen(hid_t file)
{
    OK(H5Fclose(file));
    return OK(H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT));
}

/* Each element is its position plus the value. */
static herr_t
attribute_add(hid_t object, const char *name, hsize_t count, unsigned value)
{
    static unsigned values[20000];
    for (hsize_t i = 0; i < count; i++)
        values[i] = value + (unsigned)i;
    hid_t space = OK(H5Screate_simple(1, &count, NULL));
    hid_t attribute = H5Acreate2(object, name, H5T_NATIVE_UINT, space, H5P_DEFAULT, H5P_DEFAULT);
    if (attribute >= 0) {
        OK(H5Awrite(attribute, H5T_NATIVE_UINT, values));
        OK(H5Aclose(attribute));
    }
    OK(H5Sclose(space));
    return attribute < 0 ? -1 : 0;
}

static void
assert_attribute(hid_t object, const char *name, hsize_t count, unsigned value)
{
    static unsigned values[20000];
    hid_t attribute = OK(H5Aopen(object, name, H5P_DEFAULT));
    assert_int_equal(H5Aget_storage_size(attribute), count * sizeof *values);
    OK(H5Aread(attribute, H5T_NATIVE_UINT, values));
    assert_int_equal(values[count - 1], value + count - 1);
    OK(H5Aclose(attribute));
}

TEST(any_width_of_addresses_and_lengths)
{
    static const size_t widths[][2] = {{2, 2}, {2, 8}, {4, 2}, {8, 2}, {16, 16}, {4, 16}};
    for (size_t i = 0; i < 2 * COUNT_OF(widths); i++) {
        hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
        OK(H5Pset_sizes(fcpl, widths[i / 2][0], widths[i / 2][1]));
        hid_t file = file_create(i % 2 ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, fcpl);
        for (unsigned j = 0; j < 60; j++) {
            OK(H5Lcreate_hard(file, ".", file, numbered(j, 1), H5P_DEFAULT, H5P_DEFAULT));
            OK(attribute_add(file, numbered(j, 1), j % 20 == 11 ? 1100 : 1, j));
        }
        file = file_reopen(file);
        for (unsigned j = 0; j < 60; j++) {
            assert_true(H5Lexists(file, numbered(j, 1), H5P_DEFAULT) > 0);
            assert_attribute(file, numbered(j, 1), j % 20 == 11 ? 1100 : 1, j);
            OK(H5Ldelete(file, numbered(j, 1), H5P_DEFAULT));
            OK(H5Adelete(file, numbered(j, 1)));
        }
        OK(H5Fclose(file));
        OK(H5Pclose(fcpl));
    }
}

static herr_t
count_down(hid_t object, const char *name, const H5A_info_t *info, void *data)
{
    (void)object, (void)info;
    unsigned *left = data;
    assert_int_equal(strtoul(name, NULL, 10), --*left);
    return 0;
}

TEST(an_old_header_keeps_more_attributes_than_it_can_count_in_order)
{
    unsigned left = 70000;
    hid_t file = file_create(H5F_LIBVER_EARLIEST, H5P_DEFAULT);
    for (unsigned i = left; i--;)
        OK(attribute_add(file, numbered(i, 1), 1, i));
    file = file_reopen(file);
    OK(H5Aiterate2(file, H5_INDEX_CRT_ORDER, H5_ITER_INC, NULL, count_down, &left));
    assert_int_equal(left, 0);
    for (unsigned i = 0; i < 70000; i++)
        OK(H5Adelete(file, numbered(i * 7919 % 70000, 1)));
    H5O_native_info_t info;
    OK(H5Oget_native_info(file, &info, H5O_NATIVE_INFO_HDR));
    assert_in_range(info.hdr.nchunks, 1, 2);
    assert_int_equal(info.hdr.space.total, info.hdr.space.meta + info.hdr.space.mesg + info.hdr.space.free);
    OK(H5Fclose(file));
}

TEST(refused_changes_leave_the_file_usable)
{
    hid_t file = file_create(H5F_LIBVER_EARLIEST, H5P_DEFAULT);
    OK(attribute_add(file, "large", 16000, 1));
    FAILS(attribute_add(file, "larger", 16400, 1));
    FAILS(attribute_add(file, "large", 1, 1));
    FAILS_WITH(H5Arename(file, "large", numbered(0, 3000)), "too large");
    FAILS_WITH(H5Lcreate_external("other.h5", numbered(0, 70000), file, "link", H5P_DEFAULT, H5P_DEFAULT), "65535");
    OK(H5Lcreate_soft(numbered(0, 70000), file, "link", H5P_DEFAULT, H5P_DEFAULT));
    FAILS_WITH(H5Lcreate_soft("/", file, "link", H5P_DEFAULT, H5P_DEFAULT), "already exists");
    FAILS_WITH(H5Lcreate_external("other.h5", "/", file, "external", H5P_DEFAULT, H5P_DEFAULT), "65535");
    file = file_reopen(file);
    assert_attribute(file, "large", 16000, 1);
    H5L_info2_t info;
    OK(H5Lget_info2(file, "link", &info, H5P_DEFAULT));
    assert_int_equal(info.u.val_size, 70001);
    OK(H5Fclose(file));
}

static H5G_storage_type_t
storage_of(hid_t group)
{
    H5G_info_t info;
    OK(H5Gget_info(group, &info));
    return info.storage_type;
}

TEST(links_change_their_storage_at_the_thresholds)
{
    hid_t file = file_create(H5F_LIBVER_V18, H5P_DEFAULT);
    for (unsigned count = 1; count <= 10; count++) {
        OK(H5Lcreate_soft("/", file, numbered(count, 1), H5P_DEFAULT, H5P_DEFAULT));
        assert_int_equal(storage_of(file), count > 8 ? H5G_STORAGE_TYPE_DENSE : H5G_STORAGE_TYPE_COMPACT);
    }
    for (unsigned count = 10; count--;) {
        OK(H5Ldelete(file, numbered(count + 1, 1), H5P_DEFAULT));
        assert_int_equal(storage_of(file), count >= 6 ? H5G_STORAGE_TYPE_DENSE : H5G_STORAGE_TYPE_COMPACT);
    }
    OK(H5Lcreate_soft("/", file, numbered(1, 70000), H5P_DEFAULT, H5P_DEFAULT));
    assert_int_equal(storage_of(file), H5G_STORAGE_TYPE_DENSE);
    OK(H5Ldelete(file, numbered(1, 70000), H5P_DEFAULT));
    assert_int_equal(storage_of(file), H5G_STORAGE_TYPE_COMPACT);
    OK(H5Fclose(file));
}

/* Removes the link that it visits, and the one after it. */
static herr_t
delete_two(hid_t group, const char *name, const H5L_info2_t *info, void *data)
{
    (void)info;
    unsigned *next = data;
    assert_int_equal(strtoul(name, NULL, 10), *next);
    OK(H5Ldelete(group, name, H5P_DEFAULT));
    OK(H5Ldelete(group, numbered(*next + 1, 30), H5P_DEFAULT));
    *next += 2;
    return 0;
}

TEST(iteration_survives_deletion)
{
    for (int is_latest = 0; is_latest < 2; is_latest++) {
        hid_t file = file_create(is_latest ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5P_DEFAULT);
        for (unsigned i = 0; i < 6000; i++)
            OK(H5Lcreate_soft("/", file, numbered(i * 7919 % 6000, 30), H5P_DEFAULT, H5P_DEFAULT));
        unsigned next = 0;
        for (; next < 1000; next++)
            OK(H5Ldelete_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 0, H5P_DEFAULT));
        OK(H5Literate2(file, H5_INDEX_NAME, H5_ITER_INC, NULL, delete_two, &next));
        assert_int_equal(next, 6000);
        OK(H5Fclose(file));
    }
}

/* Turns a comment into a message of an unknown type, or reads its flags. A version 1 header has no checksum. */
static int
access_unknown(int flags)
{
    static uint8_t bytes[4096];
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    uint8_t *body = memmem(bytes, fread(bytes, 1, sizeof bytes, file), "mystery", 8);
    assert_non_null(body);
    if (flags >= 0) {
        body[-8] = 99;
        body[-4] = (uint8_t)flags;
        assert_int_equal(fseek(file, body - 8 - bytes, SEEK_SET), 0);
        assert_int_equal(fwrite(body - 8, 1, 8, file), 8);
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(body[-8], 99);
    return body[-4];
}

TEST(unknown_messages_are_kept_and_obeyed)
{
    enum {
        NEEDED_TO_WRITE = 0x08,
        MARK = 0x10,
        MARKED = 0x20,
        NEEDED_TO_READ = 0x80
    };
    static const int cases[] = {0, MARK, NEEDED_TO_WRITE, NEEDED_TO_READ};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        hid_t file = file_create(H5F_LIBVER_EARLIEST, H5P_DEFAULT);
        OK(H5Gclose(OK(H5Gcreate2(file, "group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
        OK(H5Oset_comment_by_name(file, "group", "mystery", H5P_DEFAULT));
        OK(H5Fclose(file));
        access_unknown(cases[i]);
        for (int writes = 0; writes < 2; writes++) {
            file = OK(H5Fopen(path, writes ? H5F_ACC_RDWR : H5F_ACC_RDONLY, H5P_DEFAULT));
            if (cases[i] == NEEDED_TO_READ || (cases[i] == NEEDED_TO_WRITE && writes)) {
                FAILS_WITH(H5Gopen2(file, "group", H5P_DEFAULT), "unknown type 99");
            } else {
                hid_t group = OK(H5Gopen2(file, "group", H5P_DEFAULT));
                if (writes)
                    OK(attribute_add(group, "added", 1, 1));
                OK(H5Gclose(group));
            }
            OK(H5Fclose(file));
        }
        assert_int_equal(access_unknown(-1), cases[i] == MARK ? MARK | MARKED : cases[i]);
    }
}

/* As some other writers do. */
static void
zero_attribute_orders(void)
{
    static uint8_t old[4096], changed[4096];
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    size_t nbytes = fread(old, 1, sizeof old, file);
    memcpy(changed, old, nbytes);
    for (unsigned i = 1; i < 3; i++) {
        uint8_t *name = memmem(changed, nbytes, numbered(i, 9), 10);
        assert_non_null(name);
        assert_int_equal(name[-11], i);
        name[-11] = 0;
    }
    checksums_repair(old, changed, nbytes);
    rewind(file);
    assert_int_equal(fwrite(changed, 1, nbytes, file), nbytes);
    assert_int_equal(fclose(file), 0);
}

TEST(attributes_with_equal_creation_orders_can_be_indexed)
{
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
    OK(H5Pset_attr_creation_order(fcpl, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
    hid_t file = file_create(H5F_LIBVER_V18, fcpl);
    for (unsigned i = 0; i < 12; i++) {
        if (i == 3) {
            OK(H5Fclose(file));
            zero_attribute_orders();
            file = OK(H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT));
        }
        OK(attribute_add(file, numbered(i, 9), 1, i));
    }
    unsigned left = 12;
    OK(H5Aiterate2(file, H5_INDEX_CRT_ORDER, H5_ITER_DEC, NULL, count_down, &left));
    assert_int_equal(left, 0);
    OK(H5Fclose(file));
    OK(H5Pclose(fcpl));
}

/* Replaces a random link, object and attribute, some of which have variable-length values. */
static void
churn(hid_t file, hid_t string, uint64_t *seed)
{
    unsigned number = (unsigned)random_below(seed, 400);
    const char *name = numbered(number, number % 3 ? 1 : number % 40), *text = name;
    if (H5Lexists(file, name, H5P_DEFAULT) > 0) {
        OK(H5Ldelete(file, name, H5P_DEFAULT));
        OK(H5Adelete(file, name));
        return;
    }
    OK(attribute_add(file, name, 1 + number % 50 * (number % 37 ? 1 : 30), number));
    hid_t space = OK(H5Screate(H5S_SCALAR));
    hid_t object = OK(number % 2 ? H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)
                                 : H5Dcreate2(file, name, string, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    hid_t attribute = OK(H5Acreate2(object, "text", string, space, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, string, &text));
    if (number % 2 == 0)
        OK(H5Dwrite(object, string, H5S_ALL, H5S_ALL, H5P_DEFAULT, &text));
    OK(H5Aclose(attribute));
    OK(H5Oclose(object));
    OK(H5Sclose(space));
}

TEST(creating_and_deleting_does_not_grow_a_file)
{
    hid_t string = OK(H5Tcopy(H5T_C_S1)), fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
    OK(H5Tset_size(string, H5T_VARIABLE));
    OK(H5Pset_shared_mesg_nindexes(fcpl, 1));
    OK(H5Pset_shared_mesg_index(fcpl, 0, H5O_SHMESG_ALL_FLAG, 0));
    for (int format = 0; format < 3; format++) {
        hid_t file = file_create(format ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, format == 2 ? fcpl : H5P_DEFAULT);
        hsize_t nbytes, early_nbytes = 0;
        uint64_t seed = 1;
        for (unsigned step = 1; step <= 40000; step++) {
            churn(file, string, &seed);
            if (step % 100 == 0)
                OK(H5Fflush(file, H5F_SCOPE_LOCAL));
            OK(H5Fget_filesize(file, &nbytes));
            if (step <= 5000 && step % 100 == 0 && nbytes > early_nbytes)
                early_nbytes = nbytes;
        }
        OK(H5Fclose(file));
        struct stat status;
        OK(stat(path, &status));
        assert_in_range(status.st_size, 1, early_nbytes + early_nbytes / 8);
    }
    OK(H5Pclose(fcpl));
    OK(H5Tclose(string));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_width_of_addresses_and_lengths),
        cmocka_unit_test(an_old_header_keeps_more_attributes_than_it_can_count_in_order),
        cmocka_unit_test(refused_changes_leave_the_file_usable),
        cmocka_unit_test(links_change_their_storage_at_the_thresholds),
        cmocka_unit_test(iteration_survives_deletion),
        cmocka_unit_test(unknown_messages_are_kept_and_obeyed),
        cmocka_unit_test(attributes_with_equal_creation_orders_can_be_indexed),
        cmocka_unit_test(creating_and_deleting_does_not_grow_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
