/* Making tables and changing their fields, after version 3.0 of the table specification. */
#include "hl/table.h"

enum {
    DEFLATE_LEVEL = 6
};

struct field_key {
    char text[32];
};

/* The name of a field's NAME or FILL attribute. */
static struct field_key
field_key(unsigned index, const char *what)
{
    struct field_key key;
    snprintf(key.text, sizeof key.text, "FIELD_%u_%s", index, what);
    return key;
}

/* fill is a record of the type, or NULL. */
static int
describe_fields(hid_t dataset, hid_t type, const char *fill)
{
    unsigned count = (unsigned)H5Tget_nmembers(type);
    for (unsigned i = 0; i < count; i++) {
        AUTO_FREE char *name = H5Tget_member_name(type, i);
        TRY(hl_set_text(dataset, field_key(i, "NAME").text, name));
    }
    for (unsigned i = 0; fill && i < count; i++) {
        AUTO_ID hid_t member = H5Tget_member_type(type, i);
        TRY(hl_set_attribute(dataset, field_key(i, "FILL").text, member, NULL, fill + H5Tget_member_offset(type, i)));
    }
    return 0;
}

static int
describe_table(hid_t dataset, const char *title, hid_t type, const void *fill)
{
    TRY(hl_set_text(dataset, "CLASS", "TABLE"));
    TRY(hl_set_text(dataset, "VERSION", "3.0"));
    TRY(hl_set_text(dataset, "TITLE", title));
    return describe_fields(dataset, type, fill);
}

herr_t
H5TBmake_table(const char *table_title, hid_t loc_id, const char *dset_name, hsize_t nfields, hsize_t nrecords,
               size_t type_size, const char *field_names[], const size_t *field_offset, const hid_t *field_types,
               hsize_t chunk_size, void *fill_data, int compress, const void *buf)
{
    REQUIRE(table_title && dset_name && field_names && field_offset && field_types,
            "the title, the name and the description of the fields cannot be NULL");
    AUTO_ID hid_t type = H5Tcreate(H5T_COMPOUND, type_size);
    TRY(type);
    for (hsize_t i = 0; i < nfields; i++)
        TRY(H5Tinsert(type, field_names[i], field_offset[i], field_types[i]));
    AUTO_ID hid_t dcpl = H5Pcreate(H5P_DATASET_CREATE);
    TRY(H5Pset_chunk(dcpl, 1, &chunk_size));
    if (fill_data)
        TRY(H5Pset_fill_value(dcpl, type, fill_data));
    if (compress)
        TRY(H5Pset_deflate(dcpl, DEFLATE_LEVEL));
    AUTO_ID hid_t dataset = hl_make_records(loc_id, dset_name, type, nrecords, dcpl);
    TRY(dataset);
    if (buf)
        TRY(hl_write_records(dataset, type, 0, nrecords, buf));
    return describe_table(dataset, table_title, type, fill_data);
}

herr_t
H5TBAget_title(hid_t loc_id, char *table_title)
{
    return H5LTget_attribute_string(loc_id, ".", "TITLE", table_title);
}

/* Reads the fill values of the table's fields into those of the same names in a record. Returns whether it has any. */
static htri_t
read_fill(hid_t dataset, hid_t type, char *record)
{
    AUTO_ID hid_t stored = H5Dget_type(dataset);
    TRY(stored);
    bool has_fill = false;
    for (int i = 0, count = H5Tget_nmembers(stored); i < count; i++) {
        struct field_key key = field_key((unsigned)i, "FILL");
        AUTO_FREE char *name = H5Tget_member_name(stored, (unsigned)i);
        REQUIRE(name, "out of memory");
        int index;
        H5E_BEGIN_TRY index = H5Tget_member_index(type, name);
        H5E_END_TRY
        REQUIRE(index >= 0 || !hl_has_lacked_memory(), "out of memory");
        htri_t has_value = index < 0 ? 0 : H5Aexists(dataset, key.text);
        TRY(has_value);
        if (!has_value)
            continue;
        AUTO_ID hid_t member = H5Tget_member_type(type, (unsigned)index);
        AUTO_FREE char *value = NULL;
        REQUIRE(hl_get_attribute(dataset, key.text, member, &value) == 1, "%s is not one value of its field", key.text);
        memcpy(record + H5Tget_member_offset(type, (unsigned)index), value, H5Tget_size(member));
        has_fill = true;
    }
    return has_fill;
}

htri_t
H5TBAget_fill(hid_t loc_id, const char *dset_name, hid_t dset_id, unsigned char *dst_buf)
{
    REQUIRE(dst_buf, "dst_buf cannot be NULL");
    AUTO_TABLE struct table table = {0};
    TRY(table_init(&table, loc_id, dset_name));
    return read_fill(dset_id, table.type, (char *)dst_buf);
}

/* One record of a type that owns its variable-length parts. */
struct record {
    hid_t type;
    char *bytes;
};

#define AUTO_RECORD __attribute__((cleanup(record_release)))

static void
record_release(const struct record *record)
{
    hid_t errors = hl_save_errors();
    if (record->bytes)
        hl_reclaim(record->type, 1, record->bytes);
    hl_restore_errors(errors);
    free(record->bytes);
}

static htri_t
record_init_fill(struct record *record, const struct table *table, hid_t type)
{
    record->type = type;
    ALLOCATE(record->bytes, 1, H5Tget_size(type));
    return read_fill(table->dataset, type, record->bytes);
}

herr_t
H5TBcombine_tables(hid_t loc_id1, const char *dset_name1, hid_t loc_id2, const char *dset_name2, const char *dset_name3)
{
    REQUIRE(dset_name3, "the name cannot be NULL");
    AUTO_TABLE struct table first = {0}, second = {0};
    TRY(table_init(&first, loc_id1, dset_name1));
    TRY(table_init(&second, loc_id2, dset_name2));
    AUTO_RECORD struct record fill = {0};
    htri_t has_fill = record_init_fill(&fill, &first, first.type);
    TRY(has_fill);
    AUTO_ID hid_t dcpl = H5Dget_create_plist(first.dataset);
    AUTO_ID hid_t both = hl_make_records(loc_id1, dset_name3, first.type, first.nrecords + second.nrecords, dcpl);
    TRY(both);
    TRY(describe_table(both, "Merge table", first.type, has_fill ? fill.bytes : NULL));
    TRY(table_copy_records(first.dataset, 0, both, 0, first.nrecords, first.type));
    return table_copy_records(second.dataset, 0, both, first.nrecords, second.nrecords, second.type);
}

static herr_t
copy_attribute(hid_t source, const char *name, const H5A_info_t *info, void *target)
{
    (void)info;
    if (strncmp(name, "FIELD_", strlen("FIELD_")) == 0)
        return 0;
    AUTO_ID hid_t old = H5Aopen(source, name, H5P_DEFAULT);
    AUTO_ID hid_t type = H5Aget_type(old), space = H5Aget_space(old);
    AUTO_FREE void *values = NULL;
    hssize_t count = hl_get_attribute(source, name, type, &values);
    TRY(count);
    AUTO_ID hid_t copy = H5Acreate2(*(const hid_t *)target, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    int status = copy < 0 ? -1 : H5Awrite(copy, type, values);
    return hl_reclaim(type, (hsize_t)count, values) < 0 ? -1 : status;
}

/* A field that is added, or with a negative type one that is dropped. */
struct field_change {
    const char *name;
    hid_t type;
    hsize_t position;
    const void *fill, *values;
};

static int
append_field(hid_t type, size_t *end, const char *name, hid_t member)
{
    TRY(H5Tinsert(type, name, *end, member));
    *end += H5Tget_size(member);
    return 0;
}

/* The fields lie end to end, and the record grows or shrinks by the size of the changed one. */
static hid_t
changed_type(const struct table *table, const struct field_change *change)
{
    AUTO_ID hid_t dropped = change->type < 0 ? H5Tget_member_type(table->type, (unsigned)change->position) : -1;
    TRY(change->type < 0 ? dropped : 0);
    size_t nbytes = H5Tget_size(table->type), end = 0;
    AUTO_ID hid_t type =
        H5Tcreate(H5T_COMPOUND, dropped < 0 ? nbytes + H5Tget_size(change->type) : nbytes - H5Tget_size(dropped));
    TRY(type);
    for (unsigned i = 0; i <= table->nfields; i++) {
        if (i == change->position && dropped < 0)
            TRY(append_field(type, &end, change->name, change->type));
        if (i == table->nfields || (i == change->position && dropped >= 0))
            continue;
        AUTO_FREE char *name = H5Tget_member_name(table->type, i);
        AUTO_ID hid_t member = H5Tget_member_type(table->type, i);
        TRY(append_field(type, &end, name, member));
    }
    return hl_take(&type);
}

static int
write_new_field(hid_t dataset, hsize_t count, const struct field_change *change)
{
    AUTO_ID hid_t type = H5Tcreate(H5T_COMPOUND, H5Tget_size(change->type));
    TRY(H5Tinsert(type, change->name, 0, change->type));
    return hl_write_records(dataset, type, 0, count, change->values);
}

/* By way of a second name, so that no failure leaves the records without one. */
static int
replace_link(hid_t location, const char *name, hid_t dataset)
{
    static const char suffix[] = " (changed)";
    AUTO_FREE char *interim = NULL;
    size_t nbytes = strlen(name) + sizeof suffix;
    ALLOCATE(interim, nbytes, 1);
    snprintf(interim, nbytes, "%s%s", name, suffix);
    TRY(H5Olink(dataset, location, interim, H5P_DEFAULT, H5P_DEFAULT));
    TRY(H5Ldelete(location, name, H5P_DEFAULT));
    return H5Lmove(location, interim, location, name, H5P_DEFAULT, H5P_DEFAULT);
}

/* The new table is complete before it takes the old one's name. */
static int
change_fields(const struct table *table, hid_t location, const char *name, const struct field_change *change)
{
    AUTO_ID hid_t type = changed_type(table, change);
    TRY(type);
    AUTO_RECORD struct record old_fill = {0};
    htri_t had_fill = record_init_fill(&old_fill, table, type);
    TRY(had_fill);
    AUTO_FREE char *fill = NULL;
    if (had_fill || change->fill) {
        ALLOCATE(fill, 1, H5Tget_size(type));
        memcpy(fill, old_fill.bytes, H5Tget_size(type));
        if (change->fill)
            memcpy(fill + H5Tget_member_offset(type, (unsigned)change->position), change->fill,
                   H5Tget_size(change->type));
    }
    AUTO_ID hid_t dcpl = H5Dget_create_plist(table->dataset);
    AUTO_FREE char *zeros = NULL;
    H5D_fill_value_t old_kind;
    ALLOCATE(zeros, 1, H5Tget_size(type));
    TRY(H5Pfill_value_defined(dcpl, &old_kind));
    if (fill || old_kind == H5D_FILL_VALUE_USER_DEFINED)
        TRY(H5Pset_fill_value(dcpl, type, fill ? fill : zeros));
    AUTO_ID hid_t dataset = hl_make_records(location, NULL, type, table->nrecords, dcpl);
    TRY(dataset);
    TRY(table_copy_records(table->dataset, 0, dataset, 0, table->nrecords, table->type));
    if (change->values)
        TRY(write_new_field(dataset, table->nrecords, change));
    TRY(H5Aiterate2(table->dataset, H5_INDEX_NAME, H5_ITER_INC, NULL, copy_attribute, &dataset));
    TRY(describe_fields(dataset, type, fill));
    return replace_link(location, name, dataset);
}

herr_t
H5TBinsert_field(hid_t loc_id, const char *dset_name, const char *field_name, hid_t field_type, hsize_t position,
                 const void *fill_data, const void *buf)
{
    AUTO_TABLE struct table table = {0};
    TRY(table_init(&table, loc_id, dset_name));
    REQUIRE(H5Iget_type(field_type) == H5I_DATATYPE, "not a datatype ID");
    REQUIRE(position <= table.nfields, "the table has only %u fields", table.nfields);
    return change_fields(&table, loc_id, dset_name,
                         &(struct field_change){field_name, field_type, position, fill_data, buf});
}

herr_t
H5TBdelete_field(hid_t loc_id, const char *dset_name, const char *field_name)
{
    AUTO_TABLE struct table table = {0};
    TRY(table_init(&table, loc_id, dset_name));
    int index = H5Tget_member_index(table.type, field_name);
    REQUIRE(index >= 0, "the table has no such field");
    REQUIRE(table.nfields > 1, "a table cannot lose its only field");
    return change_fields(&table, loc_id, dset_name, &(struct field_change){.type = -1, .position = (hsize_t)index});
}
