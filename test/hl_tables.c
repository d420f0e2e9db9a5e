/* Tables and packet tables. Files named *.tmp differ from stock's, which drops filters when it changes fields. */
#include <hdf5_hl.h>

#include "check.h"

#define NONE H5P_DEFAULT

struct record {
    int id;
    char name[4];
    double mass;
};

static const char *names[] = {"id", "name", "mass"};
static const size_t offsets[] = {offsetof(struct record, id), offsetof(struct record, name),
                                 offsetof(struct record, mass)};
static const size_t sizes[] = {sizeof(int), 4, sizeof(double)};
static struct record fill = {-1, "?", -2}, three[] = {{1, "one", 1.5}, {2, "two", 2.5}, {3, "six", 3.5}};

#define LAYOUT sizeof(struct record), offsets, sizes

static hid_t
make(const char *file_name)
{
    hid_t file = OK(H5Fcreate(file_name, H5F_ACC_TRUNC, NONE, NONE)), text = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(text, 4));
    const hid_t types[] = {H5T_NATIVE_INT, text, H5T_NATIVE_DOUBLE};
    OK(H5TBmake_table("Title", file, "t", 3, 3, sizeof *three, names, offsets, types, 1000, &fill, true, three));
    OK(H5Tclose(text));
    return file;
}

static void
check_ids(hid_t file, const char *table, const char *expected)
{
    struct record records[16];
    hsize_t nfields, count;
    OK(H5TBget_table_info(file, table, &nfields, &count));
    assert_int_equal(count, strlen(expected));
    OK(H5TBread_table(file, table, LAYOUT, records));
    for (size_t i = 0; i < count; i++)
        assert_memory_equal(&records[i], &three[expected[i] - '1'], sizeof *three);
}

TEST(records_are_added_moved_and_deleted)
{
    hid_t file = make("records.h5");
    OK(H5TBappend_records(file, "t", 2, LAYOUT, three));
    OK(H5TBinsert_record(file, "t", 1, 2, LAYOUT, three + 1));
    check_ids(file, "t", "1232312");
    OK(H5TBdelete_record(file, "t", 2, 3));
    OK(H5TBwrite_records(file, "t", 3, 1, LAYOUT, three + 2));
    check_ids(file, "t", "1213");
    OK(H5TBcombine_tables(file, "t", file, "t", "both"));
    OK(H5TBadd_records_from(file, "t", 2, 2, "both", 1));
    check_ids(file, "both", "1132131213");
    struct record two[2];
    OK(H5TBread_records(file, "t", 2, 2, LAYOUT, two));
    assert_int_equal(two[1].id, 3);
    FAILS(H5TBread_records(file, "t", 3, 2, LAYOUT, two));
    FAILS(H5TBwrite_records(file, "t", 4, 1, LAYOUT, two));
    assert_int_equal(H5Fget_obj_count(file, H5F_OBJ_ALL), 1);
    OK(H5Fclose(file));
}

TEST(long_tables_shift_in_both_directions)
{
    enum {
        COUNT = 150000
    };
    hid_t file = make("long.tmp");
    struct record *records = calloc(COUNT + 3, sizeof *records);
    for (int i = 0; i < COUNT; i++)
        records[i].id = i;
    OK(H5TBappend_records(file, "t", COUNT, LAYOUT, records));
    OK(H5TBinsert_record(file, "t", 0, 2, LAYOUT, three));
    OK(H5TBdelete_record(file, "t", 0, 5));
    OK(H5TBread_table(file, "t", LAYOUT, records + 3));
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(records[i + 3].id, i);
    free(records);
    OK(H5Fclose(file));
}

TEST(fields_are_read_and_written_alone)
{
    hid_t file = make("fields.h5");
    struct pair {
        double mass;
        int id, untouched;
    } pairs[2] = {{.untouched = 9}, {.untouched = 9}};
    const size_t pair_offsets[] = {offsetof(struct pair, id), 0}, pair_sizes[] = {sizeof(int), sizeof(double)};
    OK(H5TBread_fields_name(file, "t", "id,mass", 1, 2, sizeof *pairs, pair_offsets, pair_sizes, pairs));
    assert_true(pairs[0].id == 2 && pairs[1].mass == 3.5 && pairs[1].untouched == 9);
    OK(H5TBwrite_fields_index(file, "t", 2, (int[]){0, 2}, 0, 1, sizeof *pairs, pair_offsets, pair_sizes, pairs + 1));
    OK(H5TBwrite_fields_name(file, "t", "mass", 1, 1, sizeof(double), NULL, sizes + 2, (double[]){8}));
    struct record records[3];
    double masses[3];
    OK(H5TBread_table(file, "t", LAYOUT, records));
    OK(H5TBread_fields_index(file, "t", 1, (int[]){2}, 0, 3, sizeof(double), NULL, sizes + 2, masses));
    assert_true(records[0].id == 3 && masses[0] == 3.5 && masses[1] == 8 && strcmp(records[1].name, "two") == 0);
    /* Offsets follow the table's order, whatever the order of the names. */
    OK(H5TBread_fields_name(file, "t", "mass,id", 2, 1, sizeof *pairs, pair_offsets, pair_sizes, pairs));
    assert_true(pairs[0].id == 3 && pairs[0].mass == 3.5);

    char texts[3][8], *found_names[] = {texts[0], texts[1], texts[2]};
    size_t found_sizes[3], found_offsets[3], nbytes;
    OK(H5TBget_field_info(file, "t", found_names, found_sizes, found_offsets, &nbytes));
    assert_true(nbytes == sizeof *three && strcmp(texts[2], "mass") == 0);
    assert_memory_equal(found_sizes, sizes, sizeof sizes);
    assert_memory_equal(found_offsets, offsets, sizeof offsets);
    hid_t dataset = OK(H5Dopen2(file, "t", NONE));
    OK(H5TBAget_title(dataset, texts[0]));
    assert_string_equal(texts[0], "Title");
    assert_int_equal(H5TBAget_fill(file, "t", dataset, (unsigned char *)records), 1);
    assert_memory_equal(records, &fill, sizeof fill);
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
}

TEST(fields_are_inserted_and_deleted)
{
    hid_t file = make("changed.tmp");
    short charges[3];
    hsize_t nfields, count;
    char name[8];
    OK(H5LTset_attribute_string(file, "t", "author", "me"));
    OK(H5TBinsert_field(file, "t", "charge", H5T_NATIVE_SHORT, 1, &(short){-7}, (short[]){4, 5, 6}));
    OK(H5TBdelete_field(file, "t", "id"));
    OK(H5TBget_table_info(file, "t", &nfields, &count));
    OK(H5TBread_fields_name(file, "t", "charge", 0, 3, sizeof(short), NULL, (size_t[]){sizeof(short)}, charges));
    OK(H5TBread_fields_index(file, "t", 1, (int[]){1}, 1, 1, 4, NULL, sizes + 1, name));
    assert_true(nfields == 3 && count == 3 && charges[2] == 6 && strcmp(name, "two") == 0);
    OK(H5LTget_attribute_string(file, "t", "FIELD_0_NAME", name));
    assert_string_equal(name, "charge");
    FAILS(H5TBdelete_field(file, "t", "id"));
#ifdef H5LOOM_VERSION
    double mass;
    OK(H5LTget_attribute_short(file, "t", "FIELD_0_FILL", charges));
    OK(H5LTget_attribute_double(file, "t", "FIELD_2_FILL", &mass));
    OK(H5LTget_attribute_string(file, "t", "author", name));
    assert_true(charges[0] == -7 && mass == fill.mass && strcmp(name, "me") == 0);
    FAILS(H5TBinsert_field(file, "t", "mass", H5T_NATIVE_SHORT, 0, NULL, charges));
    assert_int_equal(H5LTfind_dataset(file, "t"), 1);
#endif
    OK(H5Fclose(file));
}

TEST(packets_are_appended_and_read_in_turn)
{
    hid_t file = OK(H5Fcreate("packets.h5", H5F_ACC_TRUNC, NONE, NONE));
    hid_t table = OK(H5PTcreate_fl(file, "p", H5T_NATIVE_INT, 4, 3));
    for (int i = 0; i < 5; i++)
        OK(H5PTappend(table, 2, (int[]){2 * i, 2 * i + 1}));
    OK(H5PTclose(table));
    FAILS(H5PTis_valid(table));
    table = OK(H5PTopen(file, "p"));
    int values[3];
    hsize_t count, position;
    OK(H5PTget_num_packets(table, &count));
    OK(H5PTset_index(table, 6));
    OK(H5PTget_next(table, 3, values));
    FAILS(H5PTget_next(table, 2, values));
    OK(H5PTget_index(table, &position));
    assert_true(count == 10 && position == 9 && values[2] == 8);
    FAILS(H5PTset_index(table, 10));
    OK(H5PTcreate_index(table));
    OK(H5PTget_next(table, 1, values));
    OK(H5PTread_packets(table, 9, 1, values + 1));
    assert_true(values[0] == 0 && values[1] == 9 && H5PTis_varlen(table) == 0);
    assert_true(H5Iget_type(H5PTget_dataset(table)) == H5I_DATASET &&
                H5Tequal(H5PTget_type(table), H5T_NATIVE_INT) > 0);
    OK(H5PTclose(table));

    hid_t sequence = OK(H5Tvlen_create(H5T_NATIVE_INT));
    hvl_t packet;
    table = OK(H5PTcreate(file, "v", sequence, 8, NONE));
    OK(H5PTappend(table, 1, &(hvl_t){2, values}));
    OK(H5PTget_next(table, 1, &packet));
    assert_true(H5PTis_varlen(table) == 1 && packet.len == 2 && ((int *)packet.p)[1] == 9);
    OK(H5PTfree_vlen_buff(table, 1, &packet));
    OK(H5PTclose(table));
    OK(H5Tclose(sequence));
    OK(H5Fclose(file));
}

TEST(packet_tables_survive_a_restart_of_the_library)
{
    for (int round = 0; round < 2; round++) {
        hid_t file = OK(H5Fcreate("restart.h5", H5F_ACC_TRUNC, NONE, NONE));
        hid_t table = OK(H5PTcreate_fl(file, "p", H5T_NATIVE_INT, 4, -1));
        OK(H5PTappend(table, 1, &round));
#ifndef H5LOOM_VERSION
        OK(H5PTclose(table));
#endif
        OK(H5close());
        int value = -1;
        file = OK(H5Fopen("restart.h5", H5F_ACC_RDONLY, NONE));
        OK(H5LTread_dataset_int(file, "p", &value));
        assert_int_equal(value, round);
        OK(H5Fclose(file));
    }
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_are_added_moved_and_deleted),
        cmocka_unit_test(long_tables_shift_in_both_directions),
        cmocka_unit_test(fields_are_read_and_written_alone),
        cmocka_unit_test(fields_are_inserted_and_deleted),
        cmocka_unit_test(packets_are_appended_and_read_in_turn),
        cmocka_unit_test(packet_tables_survive_a_restart_of_the_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
