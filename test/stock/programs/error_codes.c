/* Makes each call of error_codes.pl in a child process, and prints its outermost and innermost error codes. */
#include "error_codes.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define NONE H5P_DEFAULT

int choice;
hid_t lists[NCHOICES], types[NCHOICES], spaces[NCHOICES];
hid_t file, other_file, group, dataset, attribute, space, scalar, chunked_list, mount_list, closed;
H5R_ref_t object_reference, region_reference, attr_reference;
hobj_ref_t old_object;
hdset_reg_ref_t old_region;
H5O_token_t token;
haddr_t address;
H5AC_cache_config_t cache_config = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
hsize_t ones[64], zeros[4096];

int
callback(void)
{
    return 0;
}

static void
make_choices(void)
{
    const hid_t classes[NCHOICES] = {H5P_DATASET_CREATE, H5P_DATASET_CREATE,  H5P_FILE_CREATE, H5P_FILE_ACCESS,
                                     H5P_DATASET_ACCESS, H5P_DATASET_XFER,    H5P_LINK_CREATE, H5P_OBJECT_COPY,
                                     H5P_GROUP_ACCESS,   H5P_ATTRIBUTE_CREATE};
    const hid_t made[NCHOICES] = {H5Tcopy(H5T_NATIVE_INT),
                                  H5Tcopy(H5T_NATIVE_DOUBLE),
                                  H5Tcopy(H5T_C_S1),
                                  H5Tcreate(H5T_COMPOUND, 64),
                                  H5Tenum_create(H5T_NATIVE_INT),
                                  H5Tcreate(H5T_OPAQUE, 4),
                                  H5Tarray_create2(H5T_NATIVE_INT, 1, ones),
                                  H5Tvlen_create(H5T_NATIVE_INT),
                                  H5Tcopy(H5T_NATIVE_B8),
                                  H5Topen2(file, "t", NONE)};
    for (int i = 0; i < NCHOICES; i++) {
        lists[i] = H5Pcreate(classes[i]);
        types[i] = made[i];
        spaces[i] = H5Scopy(space);
    }
    H5Pset_chunk(lists[1], 1, ones);
    H5Pset_shuffle(lists[1]);
    H5Tinsert(types[3], "g", 32, H5T_NATIVE_INT);
    H5Tenum_insert(types[4], "g", zeros);
    H5Sselect_hyperslab(spaces[1], H5S_SELECT_SET, ones, NULL, ones, NULL);
    H5Sselect_elements(spaces[2], H5S_SELECT_SET, 1, ones);
}

static void
make_objects(void)
{
    hid_t in_memory = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(in_memory, 4096, false);
    file = H5Fcreate("first", H5F_ACC_TRUNC, NONE, in_memory);
    other_file = H5Fcreate("second", H5F_ACC_TRUNC, NONE, in_memory);
    group = H5Gcreate2(file, "g", NONE, NONE, NONE);
    space = H5Screate_simple(1, (hsize_t[]){4}, NULL);
    scalar = H5Screate(H5S_SCALAR);
    mount_list = H5Pcreate(H5P_FILE_MOUNT);
    H5Pset_chunk(chunked_list = H5Pcreate(H5P_DATASET_CREATE), 1, (hsize_t[]){4});
    dataset = H5Dcreate2(file, "d", H5T_NATIVE_INT, space, NONE, chunked_list, NONE);
    H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, NONE, zeros);
    H5Tcommit2(file, "t", H5Tcopy(H5T_NATIVE_INT), NONE, NONE, NONE);
    attribute = H5Acreate2(file, "a", H5T_NATIVE_INT, space, NONE, NONE);
    H5Aclose(H5Acreate2(group, "a", H5T_NATIVE_INT, space, NONE, NONE));
    H5Lcreate_soft("/g", file, "s", NONE, NONE);
    H5Lcreate_soft("/g", group, "s", NONE, NONE);
    H5Rcreate_object(file, "g", NONE, &object_reference);
    H5Rcreate_region(file, "d", space, NONE, &region_reference);
    H5Rcreate_attr(file, "g", "a", NONE, &attr_reference);
    H5Rcreate(&old_object, file, "g", H5R_OBJECT, H5I_INVALID_HID);
    H5Rcreate(&old_region, file, "d", H5R_DATASET_REGION, space);
    H5O_info2_t info;
    H5Oget_info3(group, &info, H5O_INFO_BASIC);
    H5VLnative_token_to_addr(file, token = info.token, &address);
    H5Gclose(closed = H5Gopen2(file, "g", NONE));
    H5Fget_mdc_config(file, &cache_config);
}

static herr_t
print_codes(unsigned number __attribute__((unused)), const H5E_error2_t *record, void *data __attribute__((unused)))
{
    char major[128], minor[128];
    H5Eget_msg(record->maj_num, NULL, major, sizeof major);
    H5Eget_msg(record->min_num, NULL, minor, sizeof minor);
    printf("%s/%s", major, minor);
    return 1;
}

static bool has_failed;

static herr_t
note_failure(hid_t stack __attribute__((unused)), void *data __attribute__((unused)))
{
    has_failed = true;
    return 0;
}

enum outcome {
    SUCCEEDED,
    FAILED,
    CRASHED
};

static enum outcome
run(const struct call_case *call, bool prints)
{
    if (call->function[2] == 'F') {
        unlink("absent");
        H5Fclose(H5Fcreate("real.h5", H5F_ACC_TRUNC, NONE, NONE));
    }
    fflush(stdout);
    if (fork() == 0) {
        alarm(10);
        call->call();
        if (prints && has_failed) {
            H5Ewalk2(H5E_DEFAULT, H5E_WALK_DOWNWARD, print_codes, NULL);
            putchar('\t');
            H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, print_codes, NULL);
        }
        fflush(stdout);
        _exit(has_failed);
    }
    int status;
    wait(&status);
    return WIFEXITED(status) ? (enum outcome)WEXITSTATUS(status) : CRASHED;
}

int
main(void)
{
    for (size_t i = 0; i < sizeof ones / sizeof *ones; i++)
        ones[i] = 1;
    make_objects();
    make_choices();
    H5Eset_auto2(H5E_DEFAULT, note_failure, NULL);
    for (const struct call_case *call = cases; call->function; call++) {
        if (!*call->change) {
            for (choice = 0; choice < NCHOICES && run(call, false) != SUCCEEDED;)
                choice++;
            choice %= NCHOICES;
        }
        printf("%s %s\t", call->function, call->change);
        puts((const char *[]){"ok", "", "crash"}[run(call, true)]);
    }
    return 0;
}
