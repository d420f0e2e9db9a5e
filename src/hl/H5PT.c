/* Packet tables: datasets of records that stay open, with a position to read from. */
#include <stdatomic.h>

#include "hl/support.h"

struct packet_table {
    hid_t dataset, type;
    hsize_t count, position;
};

/* 0 until the first table of this run of the library. */
static atomic_int table_id_type;

static void
forget_id_type(void *data)
{
    (void)data;
    H5I_type_t type = (H5I_type_t)atomic_exchange(&table_id_type, 0);
    if (type)
        H5Idestroy_type(type);
}

static herr_t
table_close(void *object, void **request)
{
    (void)request;
    AUTO_FREE struct packet_table *table = object;
    hl_close_indirect(&table->type);
    hl_close_indirect(&table->dataset);
    return 0;
}

static H5I_type_t
id_type(void)
{
    int known = table_id_type;
    if (known)
        return (H5I_type_t)known;
    H5I_type_t type = H5Iregister_type(0, 0, table_close);
    TRY(type);
    if (H5atclose(forget_id_type, NULL) >= 0 && atomic_compare_exchange_strong(&table_id_type, &known, type))
        return type;
    H5Idestroy_type(type);
    return known ? (H5I_type_t)known : H5I_BADID;
}

/* Takes over both IDs, either of which may be a failure. */
static hid_t
table_register(hid_t dataset_id, hid_t type_id)
{
    AUTO_ID hid_t dataset = dataset_id, type = type_id;
    hssize_t count = dataset < 0 || type < 0 ? -1 : hl_count_records(dataset);
    TRY(count);
    struct packet_table *table;
    ALLOCATE(table, 1, sizeof *table);
    *table = (struct packet_table){hl_take(&dataset), hl_take(&type), (hsize_t)count, 0};
    hid_t id = H5Iregister(id_type(), table);
    if (id < 0)
        table_close(table, NULL);
    return id;
}

/* Declares table. */
#define TABLE_OR_RETURN(id)                                                                              \
    struct packet_table *table = table_id_type ? H5Iobject_verify(id, (H5I_type_t)table_id_type) : NULL; \
    REQUIRE(table, "not a packet table ID")

hid_t
H5PTcreate(hid_t loc_id, const char *dset_name, hid_t dtype_id, hsize_t chunk_size, hid_t plist_id)
{
    REQUIRE(dset_name, "the name cannot be NULL");
    AUTO_ID hid_t dcpl = plist_id == H5P_DEFAULT ? H5Pcreate(H5P_DATASET_CREATE) : H5Pcopy(plist_id);
    TRY(dcpl);
    if (chunk_size)
        TRY(H5Pset_chunk(dcpl, 1, &chunk_size));
    hid_t dataset = hl_make_records(loc_id, dset_name, dtype_id, 0, dcpl);
    TRY(dataset);
    return table_register(dataset, H5Tcopy(dtype_id));
}

hid_t
H5PTcreate_fl(hid_t loc_id, const char *dset_name, hid_t dtype_id, hsize_t chunk_size, int compression)
{
    AUTO_ID hid_t dcpl = H5Pcreate(H5P_DATASET_CREATE);
    if (compression >= 0 && compression <= 9)
        TRY(H5Pset_deflate(dcpl, (unsigned)compression));
    return H5PTcreate(loc_id, dset_name, dtype_id, chunk_size, dcpl);
}

hid_t
H5PTopen(hid_t loc_id, const char *dset_name)
{
    hid_t dataset = H5Dopen2(loc_id, dset_name, H5P_DEFAULT);
    TRY(dataset);
    AUTO_ID hid_t stored = H5Dget_type(dataset);
    return table_register(dataset, H5Tget_native_type(stored, H5T_DIR_ASCEND));
}

herr_t
H5PTclose(hid_t table_id)
{
    TABLE_OR_RETURN(table_id);
    herr_t status = H5Dclose(hl_take(&table->dataset));
    table_close(H5Iremove_verify(table_id, (H5I_type_t)table_id_type), NULL);
    return status;
}

herr_t
H5PTappend(hid_t table_id, size_t nrecords, const void *data)
{
    TABLE_OR_RETURN(table_id);
    if (nrecords)
        TRY(hl_append_records(table->dataset, table->type, table->count, nrecords, data));
    table->count += nrecords;
    return 0;
}

herr_t
H5PTread_packets(hid_t table_id, hsize_t start, size_t nrecords, void *data)
{
    TABLE_OR_RETURN(table_id);
    return nrecords ? hl_read_records(table->dataset, table->type, start, nrecords, data) : 0;
}

herr_t
H5PTget_next(hid_t table_id, size_t nrecords, void *data)
{
    TABLE_OR_RETURN(table_id);
    TRY(H5PTread_packets(table_id, table->position, nrecords, data));
    table->position += nrecords;
    return 0;
}

herr_t
H5PTset_index(hid_t table_id, hsize_t pt_index)
{
    TABLE_OR_RETURN(table_id);
    REQUIRE(pt_index < table->count, "the table has no packet number %" PRIuHSIZE, pt_index);
    table->position = pt_index;
    return 0;
}

herr_t
H5PTcreate_index(hid_t table_id)
{
    TABLE_OR_RETURN(table_id);
    table->position = 0;
    return 0;
}

herr_t
H5PTget_index(hid_t table_id, hsize_t *pt_index)
{
    TABLE_OR_RETURN(table_id);
    if (pt_index)
        *pt_index = table->position;
    return 0;
}

herr_t
H5PTget_num_packets(hid_t table_id, hsize_t *nrecords)
{
    TABLE_OR_RETURN(table_id);
    if (nrecords)
        *nrecords = table->count;
    return 0;
}

herr_t
H5PTis_valid(hid_t table_id)
{
    TABLE_OR_RETURN(table_id);
    return 0;
}

herr_t
H5PTis_varlen(hid_t table_id)
{
    TABLE_OR_RETURN(table_id);
    return H5Tget_class(table->type) == H5T_VLEN;
}

herr_t
H5PTfree_vlen_buff(hid_t table_id, size_t bufflen, void *buff)
{
    TABLE_OR_RETURN(table_id);
    return hl_reclaim(table->type, bufflen, buff);
}

hid_t
H5PTget_dataset(hid_t table_id)
{
    TABLE_OR_RETURN(table_id);
    return table->dataset;
}

hid_t
H5PTget_type(hid_t table_id)
{
    TABLE_OR_RETURN(table_id);
    return table->type;
}
