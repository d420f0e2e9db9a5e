/* The H5FD calls, and a program's own driver. */
#include "drivers.h"
#include "programs/stacked_driver.h"

enum {
    FILE_NBYTES = 30000
};

static H5FD_t *
create(const char *name, hid_t fapl)
{
    H5FD_t *file = H5FDopen(name, H5F_ACC_RDWR | H5F_ACC_CREAT | H5F_ACC_TRUNC, fapl, HADDR_UNDEF);
    assert_non_null(file);
    OK(H5FDset_eoa(file, H5FD_MEM_SUPER, FILE_NBYTES));
    return file;
}

TEST(every_driver_behaves_as_an_array_of_bytes)
{
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT_OF(driver_file_names); i++) {
        static uint8_t model[FILE_NBYTES];
        static _Alignas(4096) uint8_t bytes[FILE_NBYTES];
        memset(model, 0, sizeof model);
        hid_t fapl = driver_list(driver_file_names[i]);
        H5FD_t *file = create(driver_file_names[i], fapl);
        for (int step = 0; step < 120; step++) {
            size_t unit = step % 3 ? 1 : 4096, addr = random_below(&seed, FILE_NBYTES) / unit * unit;
            size_t nbytes = random_below(&seed, FILE_NBYTES - addr) >> step % 5 * 2;
            if (step % 2) {
                for (size_t k = 0; k < nbytes; k++)
                    bytes[k] = model[addr + k] = (uint8_t)(step + k * 3);
                OK(H5FDwrite(file, H5FD_MEM_SUPER, H5P_DEFAULT, addr, nbytes, bytes));
            } else {
                OK(H5FDread(file, H5FD_MEM_SUPER, H5P_DEFAULT, addr, nbytes, bytes));
                assert_memory_equal(bytes, model + addr, nbytes);
            }
            if (step % 16 == 0)
                OK(H5FDflush(file, H5P_DEFAULT, false));
        }
        FAILS_WITH(H5FDwrite(file, H5FD_MEM_SUPER, H5P_DEFAULT, FILE_NBYTES - 1, 2, bytes), "overflow");
        OK(H5FDlock(file, true));
        OK(H5FDunlock(file));
        OK(H5FDtruncate(file, H5P_DEFAULT, true));
        OK(H5FDclose(file));
        file = H5FDopen(driver_file_names[i], H5F_ACC_RDONLY, fapl, HADDR_UNDEF);
        assert_int_equal(H5FDget_eof(file, H5FD_MEM_SUPER), FILE_NBYTES);
        OK(H5FDset_eoa(file, H5FD_MEM_SUPER, FILE_NBYTES));
        OK(H5FDread(file, H5FD_MEM_SUPER, H5P_DEFAULT, 0, FILE_NBYTES, bytes));
        assert_memory_equal(bytes, model, FILE_NBYTES);
        OK(H5FDclose(file) | H5Pclose(fapl));
    }
}

TEST(allocation_follows_the_alignment)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_alignment(fapl, 100, 4096));
    H5FD_t *file = create("aligned", fapl);
    assert_int_equal(H5FDalloc(file, H5FD_MEM_DRAW, H5P_DEFAULT, 99), FILE_NBYTES);
    assert_int_equal(H5FDalloc(file, H5FD_MEM_DRAW, H5P_DEFAULT, 100), 32768);
    OK(H5FDfree(file, H5FD_MEM_DRAW, H5P_DEFAULT, 32768, 100));
    assert_int_equal(H5FDget_eoa(file, H5FD_MEM_DRAW), 32768);
    FAILS(H5FDalloc(file, H5FD_MEM_DRAW, H5P_DEFAULT, HADDR_MAX));
    OK(H5FDclose(file) | H5Pclose(fapl));
}

static hid_t
stacked_list(const H5FD_class_t *class)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), driver = OK(H5FDregister(class));
    OK(H5Pset_driver(fapl, driver, &(int){42}));
    assert_true(OK(H5FDis_driver_registered_by_name("stacked")) &&
                OK(H5FDis_driver_registered_by_value(STACKED_VALUE)));
    OK(H5FDunregister(driver));
    return fapl;
}

TEST(a_programs_driver_lives_as_long_as_its_lists)
{
    hid_t fapl = stacked_list(&stacked_class);
    assert_int_equal(*(const int *)H5Pget_driver_info(fapl), 42);
    take_turn("stacked.h5", fapl, 0);
    take_turn("stacked.h5", H5P_DEFAULT, 1);
    assert_true(stacked_nscalar_calls > 0);
    OK(H5Pclose(fapl));
    assert_false(OK(H5FDis_driver_registered_by_name("stacked")));
    H5FD_class_t incomplete = stacked_class;
    incomplete.read = NULL;
    FAILS(H5FDregister(&incomplete));
}

TEST(vectors_repeat_their_last_size_and_type)
{
    H5FD_t *file = create("vector", H5P_DEFAULT);
    H5FD_mem_t types[] = {H5FD_MEM_DRAW, H5FD_MEM_NOLIST};
    char first[4] = "", second[4] = "", all[9] = "";
    OK(H5FDwrite_vector(file, H5P_DEFAULT, 4, types, (haddr_t[]){7, 0, 4, 2}, (size_t[]){1, 2, 0},
                        (const void *[]){"h", "ab", "ef", "cd"}));
    OK(H5FDread_vector(file, H5P_DEFAULT, 2, types, (haddr_t[]){3, 0}, (size_t[]){3, 0}, (void *[]){first, second}));
    assert_true(strcmp(first, "def") == 0 && strcmp(second, "abc") == 0);
    FAILS(H5FDwrite_vector(file, H5P_DEFAULT, 2, types, (haddr_t[]){0, FILE_NBYTES}, (size_t[]){1, 0},
                           (const void *[]){"!", "!"}));
    FAILS(H5FDread_vector(file, H5P_DEFAULT, 1, types, (haddr_t[]){0}, (size_t[]){0}, (void *[]){first}));
    OK(H5FDread_vector(file, H5P_DEFAULT, 0, NULL, NULL, NULL, NULL));
    OK(H5FDread(file, H5FD_MEM_DRAW, H5P_DEFAULT, 0, 8, all));
    assert_memory_equal(all, "abcdef\0h", 8);
    OK(H5FDclose(file));
}

TEST(selections_reach_a_driver_in_the_form_asked_for)
{
    hid_t fapl = stacked_list(&stacked_class);
    H5FD_t *file = create("selection", fapl);
    hid_t points = OK(H5Screate_simple(1, (hsize_t[]){4}, NULL)),
          columns = OK(H5Screate_simple(2, (hsize_t[]){2, 3}, NULL));
    OK(H5Sselect_elements(points, H5S_SELECT_SET, 4, (hsize_t[]){3, 0, 1, 2}));
    OK(H5Sselect_hyperslab(columns, H5S_SELECT_SET, (hsize_t[]){0, 1}, NULL, (hsize_t[]){2, 2}, NULL));
    hid_t in_memory[] = {points, points}, in_file[] = {columns, columns};
    __typeof__(H5FDwrite_selection) *const writers[] = {H5FDwrite_selection, H5FDwrite_vector_from_selection,
                                                        H5FDwrite_from_selection};
    __typeof__(H5FDread_selection) *const readers[] = {H5FDread_selection, H5FDread_vector_from_selection,
                                                       H5FDread_from_selection};
    int *const counters[] = {&stacked_nselection_calls, &stacked_nvector_calls, &stacked_nscalar_calls};
    for (size_t form = 0; form < COUNT_OF(writers); form++) {
        short values[] = {1, 2, 3, (short)(4 + form)}, first[4], second[4], stored[12];
        haddr_t offsets[] = {100 * form, 100 * form + 12};
        size_t sizes[] = {sizeof(short), 0};
        stacked_nselection_calls = stacked_nvector_calls = stacked_nscalar_calls = 0;
        OK(writers[form](file, H5FD_MEM_DRAW, H5P_DEFAULT, 2, in_memory, in_file, offsets, sizes,
                         (const void *[]){values, NULL}));
        OK(readers[form](file, H5FD_MEM_DRAW, H5P_DEFAULT, 2, in_memory, in_file, offsets, sizes,
                         (void *[]){first, second}));
        assert_true(*counters[form] >= 2 &&
                    *counters[form] == stacked_nselection_calls + stacked_nvector_calls + stacked_nscalar_calls);
        assert_memory_equal(first, values, sizeof values);
        assert_memory_equal(second, values, sizeof values);
        OK(H5FDread(file, H5FD_MEM_DRAW, H5P_DEFAULT, offsets[0], sizeof stored, stored));
        assert_memory_equal(stored, ((short[]){0, values[3], 1, 0, 2, 3, 0, values[3], 1, 0, 2, 3}), sizeof stored);
    }
    OK(H5Sselect_all(columns));
    FAILS(H5FDread_selection(file, H5FD_MEM_DRAW, H5P_DEFAULT, 1, in_memory, in_file, (haddr_t[]){0}, (size_t[]){1},
                             (void *[]){(char[8]){0}}));
    OK(H5Sclose(points) | H5Sclose(columns) | H5FDclose(file) | H5Pclose(fapl));
}

TEST(files_and_drivers_answer_questions)
{
    hid_t fapl = driver_list("splitter.h5");
    H5FD_t *file = create("asked", fapl), *same = H5FDopen("asked", H5F_ACC_RDONLY, fapl, HADDR_UNDEF),
           *other = create("other", H5P_DEFAULT);
    assert_true(H5FDcmp(file, same) == 0 && H5FDcmp(file, other) != 0 && H5FDcmp(file, other) == -H5FDcmp(other, file));
    unsigned long flags, driver_flags;
    OK(H5FDquery(file, &flags) | H5FDdriver_query(H5FD_SEC2, &driver_flags));
    assert_true(flags == driver_flags && flags & H5FD_FEAT_POSIX_COMPAT_HANDLE);
    int *descriptor;
    OK(H5FDget_vfd_handle(file, H5P_DEFAULT, (void **)&descriptor));
    assert_true(fcntl(*descriptor, F_GETFL) & O_RDWR);
    OK(H5FDctl(file, H5FD_CTL_TEST_OPCODE, H5FD_CTL_ROUTE_TO_TERMINAL_VFD_FLAG, NULL, NULL));
    FAILS(H5FDctl(file, H5FD_CTL_TEST_OPCODE, H5FD_CTL_FAIL_IF_UNKNOWN_FLAG, NULL, NULL));
    OK(H5FDclose(file) | H5FDclose(same) | H5FDclose(other) | H5FDdelete("asked", fapl) | H5Pclose(fapl));
    assert_int_equal(access("asked", F_OK), -1);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_driver_behaves_as_an_array_of_bytes),
        cmocka_unit_test(allocation_follows_the_alignment),
        cmocka_unit_test(a_programs_driver_lives_as_long_as_its_lists),
        cmocka_unit_test(vectors_repeat_their_last_size_and_type),
        cmocka_unit_test(selections_reach_a_driver_in_the_form_asked_for),
        cmocka_unit_test(files_and_drivers_answer_questions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
