/*
 * The multi driver: each kind of data has a range of addresses and a member file. Split is multi with two members. Only
 * the first member is locked, and unsafe name formats are refused.
 */
#ifndef DRIVER_MULTI_H
#define DRIVER_MULTI_H

#include "driver/driver.h"

/* The arrays after the map are indexed by the types to which it leads. */
struct multi_settings {
    H5FD_mem_t map[H5FD_MEM_NTYPES]; /* H5FD_MEM_DEFAULT leads a type to itself */
    hid_t fapl_ids[H5FD_MEM_NTYPES];
    char *names[H5FD_MEM_NTYPES]; /* "%s" stands for the file's name */
    haddr_t starts[H5FD_MEM_NTYPES];
    bool is_relaxed; /* a file may be read without some of its members */
};

extern const H5FD_class_t multi_class;
/* A member for each type. */
extern const struct multi_settings multi_defaults;

/* The result borrows its arguments. */
struct multi_settings multi_split_settings(const char *metadata_name, hid_t metadata_fapl_id, const char *raw_name,
                                           hid_t raw_fapl_id);

#endif
