/* An open table, for the two files of H5TB: one moves records, the other makes tables and changes their fields. */
#ifndef HL_TABLE_H
#define HL_TABLE_H

#include "hl/support.h"

struct table {
    hid_t dataset, type;
    unsigned nfields;
    hsize_t nrecords;
};

/* AUTO_TABLE struct table table = {0}; */
#define AUTO_TABLE __attribute__((cleanup(table_release)))

int table_init(struct table *table, hid_t location, const char *name);
void table_release(const struct table *table);

/* Copies the fields that the type names, a block at a time. The ranges may overlap in one dataset. */
int table_copy_records(hid_t source, hsize_t from, hid_t target, hsize_t to, hsize_t count, hid_t type);

#endif
