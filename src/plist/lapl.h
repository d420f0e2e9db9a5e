/* Link access lists. Those for groups, datatypes and attributes add nothing to them. */
#ifndef PLIST_LAPL_H
#define PLIST_LAPL_H

#include "plist/plist.h"

/* H5F_ACC_DEFAULT, whose public macro calls into the library. */
enum {
    LAPL_PARENT_FLAGS = 0xffff
};

struct lapl {
    size_t max_links;        /* soft and user-defined ones that one path may follow */
    int collective_metadata; /* 0 or 1 */
    unsigned external_flags; /* H5F_ACC_DEFAULT for the parent file's */
    hid_t external_fapl_id;  /* H5P_DEFAULT for the parent file's */
    char *external_prefix;   /* may be NULL */
    struct external_link_callback {
        H5L_elink_traverse_t function;
        void *data;
    } external_callback;
};

struct mapl {
    struct lapl link;
    size_t key_prefetch_nbytes, key_allocation_nbytes;
};

PLIST_ACCESSOR(lapl, PLIST_LINK_ACCESS)

#endif
