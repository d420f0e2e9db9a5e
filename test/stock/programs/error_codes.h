/* What the calls that error_codes.pl writes may name. */
#ifndef TEST_ERROR_CODES_H
#define TEST_ERROR_CODES_H

#include <hdf5.h>

/* A function's good call comes first, and has an empty change. */
struct call_case {
    const char *function, *change;
    void (*call)(void);
};

extern const struct call_case cases[];

enum {
    NCHOICES = 10
};

/* Which of the lists, datatypes and dataspaces the function's good call works on. */
extern int choice;
extern hid_t lists[NCHOICES], types[NCHOICES], spaces[NCHOICES];
extern hid_t file, other_file, group, dataset, attribute, space, scalar, chunked_list, mount_list, closed;
extern H5R_ref_t object_reference, region_reference, attr_reference;
extern hobj_ref_t old_object;
extern hdset_reg_ref_t old_region;
extern H5O_token_t token;
extern haddr_t address;
extern H5AC_cache_config_t cache_config;
extern hsize_t ones[64], zeros[4096];

#define ZEROS ((void *)zeros)

int callback(void);

#endif
