/*
 * Long random sequences of changes to one file, checked against a model after each round.
 *
 * "model FILE SETTINGS SEED NCHANGES ROUND" plays one round instead: it checks the file against the earlier rounds,
 * which another library may have played, and then makes this round's changes. With a further argument "check"
 * nothing is changed, and with "create" the file is made first.
 */
#include "model/changes.h"
#include "model/file.h"
#include "model/verify.h"

static void
check(struct model *model, const char *path)
{
    file_open(model, path, H5F_ACC_RDONLY);
    verify_file(model);
    file_close(model);
}

static void
change(struct model *model, const char *path, unsigned round, unsigned nchanges)
{
    file_open(model, path, H5F_ACC_RDWR);
    play_round(model, round, nchanges);
    if (round % 3 == 0)
        verify_file(model);
    file_close(model);
}

static void
play(unsigned settings, unsigned nrounds, unsigned nchanges)
{
    struct model *model = model_create(settings, 1, false);
    file_create(model, "model.h5");
    for (unsigned round = 0; round < nrounds; round++) {
        change(model, "model.h5", round, nchanges);
        check(model, "model.h5");
    }
    model_destroy(model);
}

TEST(every_bound_and_strategy)
{
    for (unsigned settings = 0; settings < 30; settings++)
        play(settings, CYCLE_NROUNDS + 1, 150);
}

TEST(deep_trees_and_heaps)
{
    for (unsigned settings = 0; settings < 3; settings++)
        play(settings, CYCLE_NROUNDS + 1, 3000);
}

static char **turn_arguments;

TEST(one_turn)
{
    const char *path = turn_arguments[0];
    unsigned nchanges = number_of(turn_arguments[3]), round = number_of(turn_arguments[4]);
    struct model *model = model_create(number_of(turn_arguments[1]), number_of(turn_arguments[2]), true);
    if (turn_arguments[5] && strcmp(turn_arguments[5], "create") == 0)
        file_create(model, path);
    for (unsigned earlier = 0; earlier < round; earlier++)
        play_round(model, earlier, nchanges);
    check(model, path);
    if (!turn_arguments[5])
        change(model, path, round, nchanges);
    model_destroy(model);
}

int
main(int argc, char **argv)
{
    turn_arguments = argv + 1;
    const struct CMUnitTest turn[] = {cmocka_unit_test(one_turn)};
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_bound_and_strategy),
                                       cmocka_unit_test(deep_trees_and_heaps)};
    return argc >= 6 ? cmocka_run_group_tests(turn, NULL, NULL) : cmocka_run_group_tests(tests, NULL, NULL);
}
