/* Datatypes of any class: making, copying, comparing, encoding and closing them. */
#include "api/arguments.h"
#include "api/datatype.h"
#include "type/build.h"

struct type_handle *
datatype_changeable(hid_t id)
{
    struct type_handle *handle = type_handle_from_id(id);
    if (handle && handle->state != TYPE_TRANSIENT)
        return FAIL_NULL(ARGS, CANTINIT, "datatype is read-only");
    return handle;
}

int
draft_init(struct draft *draft, hid_t id)
{
    TRY_POINTER(draft->handle = datatype_changeable(id));
    draft->type = type_retain(draft->handle->type);
    return 0;
}

int
draft_keep(struct draft *draft)
{
    TRY(type_settle(draft->type));
    type_drop(draft->handle->type);
    draft->handle->type = TAKE(draft->type);
    return 0;
}

void
draft_release(struct draft *draft)
{
    type_drop(draft->type);
}

hid_t
datatype_hand_out(struct type *type)
{
    TRY_POINTER(type);
    hid_t id = type_register(type, TYPE_TRANSIENT, ID_APPLICATION);
    type_drop(type);
    return id;
}

static struct type *
create(H5T_class_t class, size_t nbytes)
{
    if (class == H5T_STRING) {
        const struct type *model = type_from_id(H5T_C_S1_g);
        AUTO_TYPE struct type *string = model ? type_retain(model) : NULL;
        return string && type_set_size(&string, nbytes) == 0 ? TAKE(string) : NULL;
    }
    if (nbytes > PTRDIFF_MAX / 16)
        return FAIL_NULL(ARGS, BADVALUE, "%zu bytes are too many for a datatype", nbytes);
    if (class == H5T_COMPOUND || class == H5T_OPAQUE)
        return type_create(class, nbytes);
    if (class != H5T_ENUM)
        return FAIL_NULL(DATATYPE, UNSUPPORTED, "datatypes of class %d are copied or derived, not created", class);
    const hid_t bases[] = {H5T_NATIVE_INT8_g, H5T_NATIVE_INT16_g, H5T_NATIVE_INT32_g, H5T_NATIVE_INT64_g};
    if (nbytes > 8 || nbytes & (nbytes - 1))
        return FAIL_NULL(DATATYPE, CANTINIT, "no native integer has %zu bytes", nbytes);
    DATATYPE(base, bases[log2_floor(nbytes)], NULL);
    return type_create_enum(base);
}

hid_t
H5Tcreate(H5T_class_t type, size_t size)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE2("i", "Ttz", type, size);
    if (!size)
        return FAIL(ARGS, BADVALUE, "size must be positive");
    API_RETURN(datatype_hand_out(create(type, size)));
}

static hid_t
copy_dataset_type(hid_t dataset_id)
{
    struct vol_object *dataset = vol_object_from_id(dataset_id, H5I_DATASET);
    H5VL_dataset_get_args_t arguments = {.op_type = H5VL_DATASET_GET_TYPE};
    if (!dataset || VOL_CALL(dataset, dataset_cls.get, &arguments, VOL_DXPL, NULL) < 0)
        return FAIL(DATATYPE, CANTGET, "unable to get the dataset's datatype");
    DATATYPE(type, arguments.args.get_type.type_id, -1);
    AUTO_TYPE struct type *kept = type_retain(type);
    TRY(id_release(arguments.args.get_type.type_id, ID_APPLICATION));
    return datatype_hand_out(TAKE(kept));
}

hid_t
H5Tcopy(hid_t type_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "i", type_id);
    if (id_type(type_id) == H5I_DATASET)
        API_RETURN(copy_dataset_type(type_id));
    const struct type_handle *handle = id_object(type_id, H5I_DATATYPE);
    if (!handle)
        return FAIL(ARGS, BADTYPE, "not a datatype or dataset");
    API_RETURN(type_register(handle->type, TYPE_TRANSIENT, ID_APPLICATION));
}

static int
close_type(hid_t id, struct event *event)
{
    const struct type_handle *handle = type_handle_from_id(id);
    TRY_POINTER(handle);
    if (handle->state == TYPE_IMMUTABLE)
        return FAIL(ARGS, BADVALUE, "immutable datatype");
    if ((handle->committed ? api_close(id, event) : id_release(id, ID_APPLICATION)) < 0)
        return FAIL(ID, BADID, "unable to close the datatype");
    return 0;
}

herr_t
H5Tclose(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", type_id);
    API_RETURN(close_type(type_id, NULL));
}

herr_t
H5Tclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t type_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, type_id, es_id);
    API_RETURN(close_type(type_id, EVENT(es_id)));
}

htri_t
H5Tequal(hid_t type1_id, hid_t type2_id)
{
    API_ENTER(-1);
    H5TRACE2("t", "ii", type1_id, type2_id);
    DATATYPE(a, type1_id, -1);
    DATATYPE(b, type2_id, -1);
    API_RETURN((htri_t)type_equivalent(a, b));
}

herr_t
H5Tlock(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", type_id);
    struct type_handle *handle = type_handle_from_id(type_id);
    TRY_POINTER(handle);
    if (handle->committed)
        return FAIL(ARGS, BADVALUE, "unable to lock named datatype");
    handle->state = TYPE_IMMUTABLE;
    API_RETURN(0);
}

H5T_class_t
H5Tget_class(hid_t type_id)
{
    API_ENTER(H5T_NO_CLASS);
    H5TRACE1("Tt", "i", type_id);
    DATATYPE(type, type_id, H5T_NO_CLASS);
    API_RETURN(datatype_public_class(type));
}

/* Directly inside a compound, a variable-length string counts as a sequence too. */
static bool
detect_class(const struct type *type, H5T_class_t class)
{
    if (type->is_string || type->class == class)
        return datatype_public_class(type) == class;
    if (type->class == H5T_COMPOUND)
        VECTOR_EACH (member, &type->members)
            if (member->type->class == class || detect_class(member->type, class))
                return true;
    return type->base && detect_class(type->base, class);
}

htri_t
H5Tdetect_class(hid_t type_id, H5T_class_t cls)
{
    API_ENTER(-1);
    H5TRACE2("t", "iTt", type_id, cls);
    DATATYPE(type, type_id, -1);
    if (cls <= H5T_NO_CLASS || cls >= H5T_NCLASSES)
        return FAIL(ARGS, BADTYPE, "not a datatype class");
    API_RETURN((htri_t)detect_class(type, cls));
}

htri_t
H5Tis_variable_str(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("t", "i", type_id);
    DATATYPE(type, type_id, -1);
    API_RETURN((htri_t)type->is_string);
}

size_t
H5Tget_size(hid_t type_id)
{
    API_ENTER(0);
    H5TRACE1("z", "i", type_id);
    DATATYPE(type, type_id, 0);
    API_RETURN(type->nbytes);
}

herr_t
H5Tset_size(hid_t type_id, size_t size)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", type_id, size);
    AUTO(draft) draft = {0};
    TRY(draft_init(&draft, type_id));
    if (!size)
        return FAIL(ARGS, BADVALUE, "size must be positive");
    if (size == H5T_VARIABLE && datatype_public_class(draft.type) != H5T_STRING)
        return FAIL(ARGS, BADVALUE, "only strings may be variable length");
    if (type_set_size(&draft.type, size) < 0)
        return FAIL(DATATYPE, CANTINIT, "unable to set size for datatype");
    API_RETURN(draft_keep(&draft));
}

hid_t
H5Tget_super(hid_t type)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "i", type);
    DATATYPE(derived, type, H5I_INVALID_HID);
    if (!derived->base)
        return FAIL(DATATYPE, CANTINIT, "not a derived data type");
    API_RETURN(type_register(derived->base, TYPE_TRANSIENT, ID_APPLICATION));
}

hid_t
H5Tget_native_type(hid_t type_id, H5T_direction_t direction)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE2("i", "iTd", type_id, direction);
    DATATYPE(type, type_id, H5I_INVALID_HID);
    if (direction != H5T_DIR_DEFAULT && direction != H5T_DIR_ASCEND && direction != H5T_DIR_DESCEND)
        return FAIL(ARGS, BADTYPE, "not a valid direction");
    AUTO_TYPE struct type *in_memory = type_in_memory(type);
    TRY_POINTER(in_memory);
    API_RETURN(datatype_hand_out(type_native(in_memory)));
}

herr_t
H5Tencode(hid_t obj_id, void *buf, size_t *nalloc)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*x*z", obj_id, buf, nalloc);
    DATATYPE(type, obj_id, -1);
    if (!nalloc)
        return FAIL(ARGS, BADVALUE, "NULL pointer for buffer size");
    GROWING_ENCODER(out, ENCODING_PLAIN);
    if (type_serialize(type, &out) < 0)
        return FAIL(DATATYPE, CANTENCODE, "can't encode datatype");
    if (buf && *nalloc >= out.nbytes)
        memcpy(buf, out.bytes, out.nbytes);
    else
        *nalloc = out.nbytes;
    API_RETURN(0);
}

hid_t
H5Tdecode(const void *buf)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "*x", buf);
    if (!buf)
        return FAIL(ARGS, BADVALUE, "empty buffer");
    /* The call is not told the length. */
    struct cursor in = cursor_over(buf, MIN(SIZE_MAX / 4, UINTPTR_MAX - (uintptr_t)buf), ENCODING_PLAIN);
    struct type *type = type_deserialize(&in);
    if (!type)
        return FAIL(DATATYPE, CANTDECODE, "can't decode the datatype");
    API_RETURN(datatype_hand_out(type));
}
