/* "driver_turn N" takes turn N at a file of each driver, in the oldest and the newest format. */
#include <sys/stat.h>

#include "drivers.h"

static int turn;

static void
take_turns(const char *directory, H5F_libver_t oldest)
{
    mkdir(directory, 0700);
    assert_int_equal(chdir(directory), 0);
    for (size_t i = 0; i < COUNT_OF(driver_file_names); i++) {
        print_message("%s\n", driver_file_names[i]);
        hid_t fapl = driver_list(driver_file_names[i]);
        OK(H5Pset_libver_bounds(fapl, oldest, H5F_LIBVER_LATEST));
        take_turn(driver_file_names[i], fapl, turn);
        OK(H5Pclose(fapl));
    }
    assert_int_equal(chdir(".."), 0);
}

TEST(oldest_format)
{
    take_turns("oldest", H5F_LIBVER_EARLIEST);
}

TEST(newest_format)
{
    take_turns("newest", H5F_LIBVER_LATEST);
}

int
main(int argc, char **argv)
{
    turn = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(oldest_format), cmocka_unit_test(newest_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
