/* file_turn SETTING FILE STEP: checks that the file holds the steps before this one, and adds it. Step 0 creates. */
#include "../file_workload.h"

int
main(int argc, char **argv)
{
    hid_t fcpl, fapl;
    if (argc != 4 || !workload_lists(argv[1], &fcpl, &fapl))
        return 2;
    int step = (int)strtol(argv[3], NULL, 10);
    struct workload work =
        workload_alone(step ? H5Fopen(argv[2], H5F_ACC_RDWR, fapl) : H5Fcreate(argv[2], H5F_ACC_TRUNC, fcpl, fapl));
    if (workload_check(&work, step, false) && workload_step(&work, step) && workload_check(&work, step + 1, false))
        workload_note(&work, H5Fclose(work.file), "closing the file");
    if (work.failed)
        fprintf(stderr, "step %d with the setting %s: %s\n", step, argv[1], work.failed);
    return work.failed != NULL;
}
