/* Reading, writing and moving the records of tables. */
#include "hl/table.h"

enum {
    COPY_BLOCK_NBYTES = 1 << 20
};

int
table_init(struct table *table, hid_t location, const char *name)
{
    TRY(table->dataset = H5Dopen2(location, name, H5P_DEFAULT));
    TRY(table->type = H5Dget_type(table->dataset));
    REQUIRE(H5Tget_class(table->type) == H5T_COMPOUND, "'%s' is not a table", name);
    table->nfields = (unsigned)H5Tget_nmembers(table->type);
    hssize_t count = hl_count_records(table->dataset);
    table->nrecords = (hsize_t)count;
    return count < 0 ? -1 : 0;
}

void
table_release(const struct table *table)
{
    hl_close_indirect(&table->type);
    hl_close_indirect(&table->dataset);
}

static int
reclaim_after(int status, hid_t type, hsize_t count, void *records)
{
    hid_t errors = hl_save_errors();
    hl_reclaim(type, count, records);
    hl_restore_errors(errors);
    return status;
}

int
table_copy_records(hid_t source, hsize_t from, hid_t target, hsize_t to, hsize_t count, hid_t type)
{
    size_t nbytes = H5Tget_size(type), block = COPY_BLOCK_NBYTES / nbytes + 1;
    AUTO_FREE void *records = NULL;
    ALLOCATE(records, count < block ? count : block, nbytes);
    for (hsize_t done = 0, step; done < count; done += step) {
        step = count - done < block ? count - done : block;
        hsize_t offset = to > from ? count - done - step : done;
        TRY(hl_read_records(source, type, from + offset, step, records));
        TRY(reclaim_after(hl_write_records(target, type, to + offset, step, records), type, step, records));
    }
    return 0;
}

/* Which fields the caller's records hold, and where. With neither indexes nor names, they hold all. */
struct record_layout {
    size_t nbytes;
    const size_t *offsets, *sizes;
    hsize_t count;
    const int *indexes;
    const char *names; /* separated by commas; offsets and sizes follow the table's order, not theirs */
};

static bool
is_listed(const char *name, const char *list)
{
    for (size_t length = strlen(name); list; list = strchr(list, ',') ? strchr(list, ',') + 1 : NULL)
        if (strncmp(list, name, length) == 0 && (list[length] == ',' || !list[length]))
            return true;
    return false;
}

static hid_t
memory_type(const struct table *table, const struct record_layout *layout)
{
    AUTO_ID hid_t type = H5Tcreate(H5T_COMPOUND, layout->nbytes);
    TRY(type);
    size_t taken = 0;
    for (hsize_t i = 0; i < (layout->indexes ? layout->count : table->nfields); i++) {
        unsigned index = layout->indexes ? (unsigned)layout->indexes[i] : (unsigned)i;
        REQUIRE(index < table->nfields, "the table has no field number %d", (int)index);
        AUTO_FREE char *name = H5Tget_member_name(table->type, index);
        if (layout->names && name && !is_listed(name, layout->names))
            continue;
        AUTO_ID hid_t stored = H5Tget_member_type(table->type, index);
        AUTO_ID hid_t member = H5Tget_native_type(stored, H5T_DIR_DEFAULT);
        TRY(member);
        if (layout->sizes && layout->sizes[taken] != H5Tget_size(member))
            TRY(H5Tset_size(member, layout->sizes[taken]));
        TRY(H5Tinsert(type, name, layout->offsets ? layout->offsets[taken] : 0, member));
        taken++;
    }
    REQUIRE(taken, "the table has none of the fields");
    return hl_take(&type);
}

/* Declares table, and type for the caller's records. What follows the name initialises their layout. */
#define OPEN_FOR_RECORDS(location, name, ...)                                                 \
    AUTO_TABLE struct table table = {0};                                                      \
    TRY(table_init(&table, location, name));                                                  \
    AUTO_ID hid_t type = memory_type(&table, &(struct record_layout){.nbytes = __VA_ARGS__}); \
    TRY(type)

herr_t
H5TBread_table(hid_t loc_id, const char *dset_name, size_t dst_size, const size_t *dst_offset, const size_t *dst_sizes,
               void *dst_buf)
{
    OPEN_FOR_RECORDS(loc_id, dset_name, dst_size, dst_offset, dst_sizes);
    return hl_read_records(table.dataset, type, 0, table.nrecords, dst_buf);
}

herr_t
H5TBread_records(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords, size_t type_size,
                 const size_t *dst_offset, const size_t *dst_sizes, void *buf)
{
    OPEN_FOR_RECORDS(loc_id, dset_name, type_size, dst_offset, dst_sizes);
    return hl_read_records(table.dataset, type, start, nrecords, buf);
}

herr_t
H5TBread_fields_name(hid_t loc_id, const char *dset_name, const char *field_names, hsize_t start, hsize_t nrecords,
                     size_t type_size, const size_t *field_offset, const size_t *dst_sizes, void *buf)
{
    REQUIRE(field_names, "field_names cannot be NULL");
    OPEN_FOR_RECORDS(loc_id, dset_name, type_size, field_offset, dst_sizes, .names = field_names);
    return hl_read_records(table.dataset, type, start, nrecords, buf);
}

herr_t
H5TBread_fields_index(hid_t loc_id, const char *dset_name, hsize_t nfields, const int *field_index, hsize_t start,
                      hsize_t nrecords, size_t type_size, const size_t *field_offset, const size_t *dst_sizes,
                      void *buf)
{
    REQUIRE(field_index, "field_index cannot be NULL");
    OPEN_FOR_RECORDS(loc_id, dset_name, type_size, field_offset, dst_sizes, nfields, field_index);
    return hl_read_records(table.dataset, type, start, nrecords, buf);
}

herr_t
H5TBwrite_records(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords, size_t type_size,
                  const size_t *field_offset, const size_t *dst_sizes, const void *buf)
{
    OPEN_FOR_RECORDS(loc_id, dset_name, type_size, field_offset, dst_sizes);
    return hl_write_records(table.dataset, type, start, nrecords, buf);
}

herr_t
H5TBwrite_fields_name(hid_t loc_id, const char *dset_name, const char *field_names, hsize_t start, hsize_t nrecords,
                      size_t type_size, const size_t *field_offset, const size_t *dst_sizes, const void *buf)
{
    REQUIRE(field_names, "field_names cannot be NULL");
    OPEN_FOR_RECORDS(loc_id, dset_name, type_size, field_offset, dst_sizes, .names = field_names);
    return hl_write_records(table.dataset, type, start, nrecords, buf);
}

herr_t
H5TBwrite_fields_index(hid_t loc_id, const char *dset_name, hsize_t nfields, const int *field_index, hsize_t start,
                       hsize_t nrecords, size_t type_size, const size_t *field_offset, const size_t *dst_sizes,
                       const void *buf)
{
    REQUIRE(field_index, "field_index cannot be NULL");
    OPEN_FOR_RECORDS(loc_id, dset_name, type_size, field_offset, dst_sizes, nfields, field_index);
    return hl_write_records(table.dataset, type, start, nrecords, buf);
}

herr_t
H5TBappend_records(hid_t loc_id, const char *dset_name, hsize_t nrecords, size_t type_size, const size_t *field_offset,
                   const size_t *dst_sizes, const void *buf)
{
    OPEN_FOR_RECORDS(loc_id, dset_name, type_size, field_offset, dst_sizes);
    return hl_append_records(table.dataset, type, table.nrecords, nrecords, buf);
}

/* The records are appended first, so that whatever is wrong with them shows before anything has moved. */
static int
insert_records(const struct table *table, hid_t type, hsize_t start, hsize_t count, const void *records)
{
    REQUIRE(start <= table->nrecords, "the table has only %" PRIuHSIZE " records", table->nrecords);
    TRY(hl_append_records(table->dataset, type, table->nrecords, count, records));
    TRY(table_copy_records(table->dataset, start, table->dataset, start + count, table->nrecords - start, table->type));
    return hl_write_records(table->dataset, type, start, count, records);
}

herr_t
H5TBinsert_record(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords, size_t dst_size,
                  const size_t *dst_offset, const size_t *dst_sizes, void *buf)
{
    OPEN_FOR_RECORDS(loc_id, dset_name, dst_size, dst_offset, dst_sizes);
    return insert_records(&table, type, start, nrecords, buf);
}

herr_t
H5TBadd_records_from(hid_t loc_id, const char *dset_name1, hsize_t start1, hsize_t nrecords, const char *dset_name2,
                     hsize_t start2)
{
    AUTO_TABLE struct table source = {0}, target = {0};
    TRY(table_init(&source, loc_id, dset_name1));
    TRY(table_init(&target, loc_id, dset_name2));
    REQUIRE(nrecords <= source.nrecords, "'%s' has only %" PRIuHSIZE " records", dset_name1, source.nrecords);
    AUTO_FREE void *records = NULL;
    ALLOCATE(records, nrecords, H5Tget_size(source.type));
    TRY(hl_read_records(source.dataset, source.type, start1, nrecords, records));
    return reclaim_after(insert_records(&target, source.type, start2, nrecords, records), source.type, nrecords,
                         records);
}

herr_t
H5TBdelete_record(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords)
{
    AUTO_TABLE struct table table = {0};
    TRY(table_init(&table, loc_id, dset_name));
    REQUIRE(start <= table.nrecords && nrecords <= table.nrecords - start, "the table has only %" PRIuHSIZE " records",
            table.nrecords);
    hsize_t left = table.nrecords - nrecords;
    TRY(table_copy_records(table.dataset, start + nrecords, table.dataset, start, left - start, table.type));
    return H5Dset_extent(table.dataset, &left);
}

herr_t
H5TBget_table_info(hid_t loc_id, const char *dset_name, hsize_t *nfields, hsize_t *nrecords)
{
    AUTO_TABLE struct table table = {0};
    TRY(table_init(&table, loc_id, dset_name));
    if (nfields)
        *nfields = table.nfields;
    if (nrecords)
        *nrecords = table.nrecords;
    return 0;
}

herr_t
H5TBget_field_info(hid_t loc_id, const char *dset_name, char *field_names[], size_t *field_sizes, size_t *field_offsets,
                   size_t *type_size)
{
    AUTO_TABLE struct table table = {0};
    TRY(table_init(&table, loc_id, dset_name));
    AUTO_ID hid_t type = H5Tget_native_type(table.type, H5T_DIR_DEFAULT);
    TRY(type);
    if (type_size)
        *type_size = H5Tget_size(type);
    for (unsigned i = 0; i < table.nfields; i++) {
        AUTO_FREE char *name = H5Tget_member_name(type, i);
        AUTO_ID hid_t member = H5Tget_member_type(type, i);
        REQUIRE(name && member >= 0, "field %u cannot be described", i);
        if (field_names)
            memcpy(field_names[i], name, strlen(name) + 1);
        if (field_sizes)
            field_sizes[i] = H5Tget_size(member);
        if (field_offsets)
            field_offsets[i] = H5Tget_member_offset(type, i);
    }
    return 0;
}
