/* The recorder's public calls, and what both kinds of tracing need to know about IDs. */
#include "api/api.h"
#include "api/tracing.h"
#include "object/attribute.h"
#include "object/dataset.h"
#include "object/file.h"
#include "trace/recorder_control.h"
#include "trace/values.h"
#include "vol/native.h"
#include "vol/vol.h"

static const char *
predefined_type_name(hid_t id)
{
#define NAMED(name)                   \
    {                                 \
        &H5T_##name##_g, "H5T_" #name \
    }
#define BOTH_ORDERS(name) NAMED(name##LE), NAMED(name##BE)
#define OF_WIDTH(nbits)                                                                                        \
    BOTH_ORDERS(STD_I##nbits), BOTH_ORDERS(STD_U##nbits), BOTH_ORDERS(STD_B##nbits), NAMED(NATIVE_INT##nbits), \
        NAMED(NATIVE_UINT##nbits)
    static const struct {
        const hid_t *id;
        const char *name;
    } types[] = {NAMED(NATIVE_SCHAR),   NAMED(NATIVE_UCHAR),   NAMED(NATIVE_SHORT),   NAMED(NATIVE_USHORT),
                 NAMED(NATIVE_INT),     NAMED(NATIVE_UINT),    NAMED(NATIVE_LONG),    NAMED(NATIVE_ULONG),
                 NAMED(NATIVE_LLONG),   NAMED(NATIVE_ULLONG),  NAMED(NATIVE_FLOAT16), NAMED(NATIVE_FLOAT),
                 NAMED(NATIVE_DOUBLE),  NAMED(NATIVE_LDOUBLE), NAMED(NATIVE_HSIZE),   NAMED(NATIVE_HBOOL),
                 OF_WIDTH(8),           OF_WIDTH(16),          OF_WIDTH(32),          OF_WIDTH(64),
                 BOTH_ORDERS(IEEE_F16), BOTH_ORDERS(IEEE_F32), BOTH_ORDERS(IEEE_F64), NAMED(C_S1),
                 NAMED(FORTRAN_S1),     NAMED(STD_REF),        NAMED(STD_REF_OBJ),    NAMED(STD_REF_DSETREG)};
    for (size_t i = 0; i < COUNT_OF(types) && id_type(id) == H5I_DATATYPE; i++)
        if (*types[i].id == id)
            return types[i].name;
    return NULL;
}

static unsigned
space_rank(hid_t id)
{
    const struct id_entry *entry = id_type(id) == H5I_DATASPACE ? id_entry(id) : NULL;
    return entry && !entry->future ? ((const struct space *)entry->object)->rank : 0;
}

static bool
becomes_close(hid_t id, enum trace_operation *operation)
{
    const struct id_entry *entry = id_entry(id);
    H5I_type_t type = id_type(id);
    *operation = type == H5I_FILE    ? OPERATION_H5Fclose
                 : type == H5I_GROUP ? OPERATION_H5Gclose
                 : type == H5I_ATTR  ? OPERATION_H5Aclose
                                     : OPERATION_H5Dclose;
    return entry && entry->application_count == 1 && (*operation != OPERATION_H5Dclose || type == H5I_DATASET);
}

static struct kept_mark
find_mark(hid_t id)
{
    /* Most programs open many objects from one file's ID, so one mark serves all files. */
    static hid_t file_id;
    static struct name_mark file_mark;
    const struct id_entry *entry = id_entry(id);
    const H5I_type_t type = (H5I_type_t)(id >> ID_TYPE_SHIFT);
    if (!entry || entry->future || (type != H5I_DATASET && type != H5I_GROUP && type != H5I_FILE))
        return (struct kept_mark){0};
    const struct vol_object *object = entry->object;
    if (object->connector != native_connector)
        return (struct kept_mark){0};
    if (type != H5I_FILE) {
        struct handle *handle = object->data;
        return (struct kept_mark){&handle->mark, handle->at.file->name};
    }
    const struct file *file = object->data;
    if (id != file_id)
        file_mark = (struct name_mark){0};
    file_id = id;
    return (struct kept_mark){file->parent ? NULL : &file_mark, file->name};
}

/* Objects of a connector that does not end in the native one have no names here. */
static bool
describe(hid_t id, enum trace_operation *operation, struct recorded_subject *out)
{
    if (*operation == OPERATION_H5Idec_ref && !becomes_close(id, operation))
        return false;
    void *native = vol_native_object(id);
    struct location at;
    if (!native || native_location(native, id_type(id), &at) < 0)
        return true;
    out->object = (struct recorded_object){at.file->name, at.path, at.addr, {0}};
    if (id_type(id) == H5I_ATTR)
        out->attribute = ((const struct attribute_handle *)native)->name;
    return true;
}

/* Whether closing it can only free a little memory: it has no chunks to write, and takes no file or header with it. */
static bool
closes_at_once(const struct handle *handle)
{
    const struct dataset *dataset = dataset_of(handle);
    const struct file *file = handle->at.file;
    return !dataset->virtual && !dataset->storage.cache && file->is_held && !file->shared->objects.unlinked.count;
}

void
tracing_close_dataset(hid_t id)
{
    const struct id_entry *entry = id_entry(id);
    const struct vol_object *dataset = entry->object;
    const struct handle *handle = dataset->connector == native_connector ? dataset->data : NULL;
    if (!handle || !entry->application_count || !closes_at_once(handle) || !recorder_release(handle->mark))
        recorder_call(OPERATION_H5Dclose, id, NULL, NULL);
}

void
tracing_init(void)
{
    value_hooks = (struct value_hooks){predefined_type_name, space_rank};
    recorder_hooks = (struct recorder_hooks){find_mark, describe};
    call_trace_init();
    const char *directory = secure_getenv("H5LOOM_TRACE");
    int error = directory && *directory ? recorder_start(directory) : 0;
    if (error)
        recorder_give_up(directory, error);
}

void
tracing_shutdown(void)
{
    recorder_stop();
    recorder_set_phase(NULL);
    call_trace_shutdown();
}

herr_t
H5LOOMtrace_start(const char *directory)
{
    API_ENTER(-1);
    H5TRACE1("e", "*s", directory);
    if (!directory || !*directory)
        API_RETURN(FAIL(ARGS, BADVALUE, "the trace needs a directory"));
    int error = recorder_start(directory);
    API_RETURN(error ? FAIL_ERRNO(FILE, CANTCREATE, error, "cannot write a trace in %s", directory) : 0);
}

herr_t
H5LOOMtrace_stop(void)
{
    API_ENTER(-1);
    H5TRACE0("e", "");
    recorder_stop();
    API_RETURN(0);
}

herr_t
H5LOOMtrace_phase(const char *name)
{
    API_ENTER(-1);
    H5TRACE1("e", "*s", name);
    API_RETURN(recorder_set_phase(name));
}
