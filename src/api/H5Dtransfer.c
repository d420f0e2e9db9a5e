/* Reading and writing datasets. Every spelling is a multi-dataset call underneath. */
#include "api/arguments.h"
#include "trace/recorder.h"
#include "transfer/transfer.h"
#include "vol/native_transfer.h"

enum {
    FEW_DATASETS = 4
};

struct arguments {
    bool is_write;
    size_t count;
    hid_t *dataset_ids, *type_ids, *memory_space_ids, *file_space_ids;
    hid_t dxpl_id;
    void **buffers;
};

/* The connector's objects for the datasets, whose IDs stay pinned meanwhile. */
struct datasets {
    void **data, *few[FEW_DATASETS];
    const hid_t *ids;
    size_t npinned;
};

static void
datasets_release(struct datasets *datasets)
{
    for (size_t i = 0; i < datasets->npinned; i++)
        id_unpin(datasets->ids[i]);
    if (datasets->data != datasets->few)
        free(datasets->data);
}

static int
datasets_pin(struct datasets *datasets, size_t count, struct vol_object **first)
{
    if (count > FEW_DATASETS)
        TRY_POINTER(datasets->data = memory_allocate(count, sizeof *datasets->data));
    for (size_t i = 0; i < count; i++) {
        struct vol_object *object = vol_object_from_id(datasets->ids[i], H5I_DATASET);
        if (!object)
            return transfer_blame_entry(i, count, NULL);
        if (i == 0)
            *first = object;
        if (object->connector != (*first)->connector && object->connector->cls.value != (*first)->connector->cls.value)
            return FAIL(ARGS, BADVALUE, "entry %zu is reached through another VOL connector than entry 0", i);
        datasets->data[i] = object->data;
        id_pin(datasets->ids[i]);
        datasets->npinned++;
    }
    return 0;
}

/* No connector is called, but the other ranks of a collective call are waiting for this one. */
static int
abstain(const struct arguments *arguments, bool is_refused)
{
    const size_t count = arguments->dataset_ids ? arguments->count : 0;
    AUTO_FREE VECTOR(void *) natives = {0};
    for (size_t i = 0; i < count; i++) {
        void *native =
            id_object(arguments->dataset_ids[i], H5I_DATASET) ? vol_native_object(arguments->dataset_ids[i]) : NULL;
        if (native && VECTOR_PUSH(&natives, native) < 0)
            break;
    }
    return native_transfer_abstain(arguments->is_write, natives.count, natives.items, arguments->dxpl_id, is_refused);
}

static int
check_arrays(const struct arguments *arguments)
{
    const char *missing = !arguments->dataset_ids        ? "dset_id"
                          : !arguments->type_ids         ? "mem_type_id"
                          : !arguments->memory_space_ids ? "mem_space_id"
                          : !arguments->file_space_ids   ? "file_space_id"
                          : !arguments->buffers          ? "buf"
                                                         : NULL;
    return missing ? FAIL(ARGS, BADVALUE, "the array %s is NULL", missing) : 0;
}

static int
dispatch(struct arguments *arguments, struct event *event)
{
    TRY(ARGUMENT_LIST(&arguments->dxpl_id, DATASET_XFER));
    AUTO(pin) list_pin = pin_id(arguments->dxpl_id);
    this_thread.call->dxpl_id = arguments->dxpl_id;
    if (UNLIKELY(arguments->count > PTRDIFF_MAX / sizeof(hid_t))) {
        (void)FAIL(ARGS, OVERFLOW, "no array can have %zu entries", arguments->count);
        arguments->count = 0;
        return abstain(arguments, true);
    }
    if (!arguments->count)
        return abstain(arguments, false);
    AUTO(datasets) datasets = {.ids = arguments->dataset_ids};
    datasets.data = datasets.few;
    struct vol_object *first = NULL;
    if (check_arrays(arguments) < 0 || datasets_pin(&datasets, arguments->count, &first) < 0)
        return abstain(arguments, true);
    if (arguments->is_write)
        TRY(VOL_CALL_WITH(first, dataset_cls.write, arguments->count, datasets.data, arguments->type_ids,
                          arguments->memory_space_ids, arguments->file_space_ids, arguments->dxpl_id,
                          (const void **)arguments->buffers, event_request(event)));
    else
        TRY(VOL_CALL_WITH(first, dataset_cls.read, arguments->count, datasets.data, arguments->type_ids,
                          arguments->memory_space_ids, arguments->file_space_ids, arguments->dxpl_id,
                          arguments->buffers, event_request(event)));
    return event_track(event, first->connector);
}

static int
transfer(struct arguments *arguments, struct event *event)
{
    if (LIKELY(dispatch(arguments, event) == 0))
        return 0;
    return arguments->is_write ? FAIL(DATASET, WRITEERROR, "can't synchronously write data")
                               : FAIL(DATASET, READERROR, "can't synchronously read data");
}

static int
transfer_records(bool is_write, hid_t dxpl_id, size_t count, const H5D_rw_multi_t *info)
{
    struct arguments arguments = {.is_write = is_write, .count = count, .dxpl_id = dxpl_id};
    AUTO_FREE hid_t *arrays = NULL;
    if (count && !info)
        (void)FAIL(ARGS, BADVALUE, "the array of records is NULL");
    else if (count)
        arrays = memory_allocate(count, 4 * sizeof(hid_t) + sizeof(void *));
    if (!arrays)
        return transfer(&arguments, NULL);
    arguments.dataset_ids = arrays;
    arguments.type_ids = arrays + count;
    arguments.memory_space_ids = arrays + 2 * count;
    arguments.file_space_ids = arrays + 3 * count;
    arguments.buffers = (void **)(arrays + 4 * count);
    for (size_t i = 0; i < count; i++) {
        arguments.dataset_ids[i] = info[i].dset_id;
        arguments.type_ids[i] = info[i].mem_type_id;
        arguments.memory_space_ids[i] = info[i].mem_space_id;
        arguments.file_space_ids[i] = info[i].dset_space_id;
        arguments.buffers[i] = info[i].u.rbuf;
    }
    return transfer(&arguments, NULL);
}

herr_t
H5Dread(hid_t dset_id, hid_t mem_type_id, hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id, void *buf)
{
    API_ENTER(-1);
    H5TRACE6("e", "iiiii*x", dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, buf);
    RECORD_CALL(H5Dread, dset_id, NULL);
    API_RETURN(transfer(
        &(struct arguments){false, 1, &dset_id, &mem_type_id, &mem_space_id, &file_space_id, dxpl_id, &buf}, NULL));
}

herr_t
H5Dread_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id, hid_t mem_type_id,
              hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id, void *buf, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("e", "*s*sIuiiiii*xi", app_file, app_func, app_line, dset_id, mem_type_id, mem_space_id, file_space_id,
              dxpl_id, buf, es_id);
    RECORD_CALL(H5Dread, dset_id, NULL);
    API_RETURN(
        transfer(&(struct arguments){false, 1, &dset_id, &mem_type_id, &mem_space_id, &file_space_id, dxpl_id, &buf},
                 EVENT(es_id)));
}

herr_t
H5Dread_multi(size_t count, hid_t dset_id[], hid_t mem_type_id[], hid_t mem_space_id[], hid_t file_space_id[],
              hid_t dxpl_id, void *buf[])
{
    API_ENTER(-1);
    H5TRACE7("e", "z*i*i*i*ii**x", count, dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, buf);
    RECORD_CALL(H5Dread_multi, count && dset_id ? dset_id[0] : H5I_INVALID_HID, NULL);
    API_RETURN(transfer(
        &(struct arguments){false, count, dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, buf}, NULL));
}

herr_t
H5Dread_multi_async(const char *app_file, const char *app_func, unsigned app_line, size_t count, hid_t dset_id[],
                    hid_t mem_type_id[], hid_t mem_space_id[], hid_t file_space_id[], hid_t dxpl_id, void *buf[],
                    hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE11("e", "*s*sIuz*i*i*i*ii**xi", app_file, app_func, app_line, count, dset_id, mem_type_id, mem_space_id,
              file_space_id, dxpl_id, buf, es_id);
    RECORD_CALL(H5Dread_multi, count && dset_id ? dset_id[0] : H5I_INVALID_HID, NULL);
    API_RETURN(
        transfer(&(struct arguments){false, count, dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, buf},
                 EVENT(es_id)));
}

herr_t
H5Dread_multi_records(hid_t dxpl_id, size_t count, H5D_rw_multi_t *info)
{
    API_ENTER(-1);
    H5TRACE3("e", "iz*#", dxpl_id, count, info);
    RECORD_CALL(H5Dread_multi, count && info ? info->dset_id : H5I_INVALID_HID, NULL);
    API_RETURN(transfer_records(false, dxpl_id, count, info));
}

herr_t
H5Dwrite(hid_t dset_id, hid_t mem_type_id, hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id, const void *buf)
{
    API_ENTER(-1);
    H5TRACE6("e", "iiiii*x", dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, buf);
    RECORD_CALL(H5Dwrite, dset_id, NULL);
    API_RETURN(transfer(
        &(struct arguments){true, 1, &dset_id, &mem_type_id, &mem_space_id, &file_space_id, dxpl_id, (void **)&buf},
        NULL));
}

herr_t
H5Dwrite_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id, hid_t mem_type_id,
               hid_t mem_space_id, hid_t file_space_id, hid_t dxpl_id, const void *buf, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("e", "*s*sIuiiiii*xi", app_file, app_func, app_line, dset_id, mem_type_id, mem_space_id, file_space_id,
              dxpl_id, buf, es_id);
    RECORD_CALL(H5Dwrite, dset_id, NULL);
    API_RETURN(transfer(
        &(struct arguments){true, 1, &dset_id, &mem_type_id, &mem_space_id, &file_space_id, dxpl_id, (void **)&buf},
        EVENT(es_id)));
}

herr_t
H5Dwrite_multi(size_t count, hid_t dset_id[], hid_t mem_type_id[], hid_t mem_space_id[], hid_t file_space_id[],
               hid_t dxpl_id, const void *buf[])
{
    API_ENTER(-1);
    H5TRACE7("e", "z*i*i*i*ii**x", count, dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, buf);
    RECORD_CALL(H5Dwrite_multi, count && dset_id ? dset_id[0] : H5I_INVALID_HID, NULL);
    API_RETURN(transfer(
        &(struct arguments){true, count, dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, (void **)buf},
        NULL));
}

herr_t
H5Dwrite_multi_async(const char *app_file, const char *app_func, unsigned app_line, size_t count, hid_t dset_id[],
                     hid_t mem_type_id[], hid_t mem_space_id[], hid_t file_space_id[], hid_t dxpl_id, const void *buf[],
                     hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE11("e", "*s*sIuz*i*i*i*ii**xi", app_file, app_func, app_line, count, dset_id, mem_type_id, mem_space_id,
              file_space_id, dxpl_id, buf, es_id);
    RECORD_CALL(H5Dwrite_multi, count && dset_id ? dset_id[0] : H5I_INVALID_HID, NULL);
    API_RETURN(transfer(
        &(struct arguments){true, count, dset_id, mem_type_id, mem_space_id, file_space_id, dxpl_id, (void **)buf},
        EVENT(es_id)));
}

herr_t
H5Dwrite_multi_records(hid_t dxpl_id, size_t count, const H5D_rw_multi_t *info)
{
    API_ENTER(-1);
    H5TRACE3("e", "iz*#", dxpl_id, count, info);
    RECORD_CALL(H5Dwrite_multi, count && info ? info->dset_id : H5I_INVALID_HID, NULL);
    API_RETURN(transfer_records(true, dxpl_id, count, info));
}
