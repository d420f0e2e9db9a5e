/* Identifiers of any kind, and the kinds that programs define. */
#include "api/arguments.h"
#include "api/library.h"

/* Types below this have been handed out at some time. */
static int next_type = H5I_NTYPES;

void
user_ids_shutdown(void)
{
    /* The code that would free a program's objects may be gone by now. */
    for (; next_type > H5I_NTYPES; next_type--) {
        VECTOR_EACH (entry, &id_tables[next_type - 1].entries)
            id_remove(entry->id);
        id_type_destroy((H5I_type_t)(next_type - 1));
    }
}

static int
check_number(H5I_type_t type)
{
    return type > 0 && (int)type < next_type ? 0 : FAIL(ARGS, BADRANGE, "%d is not a type of ID", (int)type);
}

static int
check_user_number(H5I_type_t type)
{
    TRY(check_number(type));
    return type < H5I_NTYPES ? FAIL(ID, BADGROUP, "this call does not take the library's own types of ID") : 0;
}

static int
check_user_type(H5I_type_t type)
{
    TRY(check_user_number(type));
    return id_tables[type].type_count ? 0 : FAIL(ID, BADGROUP, "the ID type %d has been destroyed", (int)type);
}

H5I_type_t
H5Iregister_type(size_t hash_size, unsigned reserved, H5I_free_t free_func)
{
    API_ENTER(H5I_BADID);
    H5TRACE3("It", "zIuIf", hash_size, reserved, free_func);
    int type = next_type;
    if (type < ID_MAX_TYPES - 1)
        next_type++;
    else
        for (type = H5I_NTYPES; type < next_type && id_tables[type].type_count;)
            type++;
    if (type == next_type)
        return FAIL(ID, NOSPACE, "all %d types of ID are in use", type);
    id_type_create((H5I_type_t)type, free_func);
    API_RETURN((H5I_type_t)type);
}

htri_t
H5Itype_exists(H5I_type_t type)
{
    API_ENTER(-1);
    H5TRACE1("t", "It", type);
    TRY(check_user_number(type));
    API_RETURN(id_tables[type].type_count > 0);
}

herr_t
H5Inmembers(H5I_type_t type, hsize_t *num_members)
{
    API_ENTER(-1);
    H5TRACE2("e", "It*h", type, num_members);
    TRY(check_user_type(type));
    if (num_members)
        *num_members = id_tables[type].live_count;
    API_RETURN(0);
}

herr_t
H5Iclear_type(H5I_type_t type, hbool_t force)
{
    API_ENTER(-1);
    H5TRACE2("e", "Itb", type, force);
    TRY(check_user_type(type));
    API_RETURN(id_type_clear(type, force));
}

herr_t
H5Idestroy_type(H5I_type_t type)
{
    API_ENTER(-1);
    H5TRACE1("e", "It", type);
    TRY(check_user_type(type));
    id_type_destroy(type);
    API_RETURN(0);
}

int
H5Iinc_type_ref(H5I_type_t type)
{
    API_ENTER(-1);
    H5TRACE1("Is", "It", type);
    TRY(check_user_type(type));
    API_RETURN((int)++id_tables[type].type_count);
}

int
H5Idec_type_ref(H5I_type_t type)
{
    API_ENTER(-1);
    H5TRACE1("Is", "It", type);
    TRY(check_user_type(type));
    if (id_tables[type].type_count > 1)
        API_RETURN((int)--id_tables[type].type_count);
    id_type_destroy(type);
    API_RETURN(0);
}

int
H5Iget_type_ref(H5I_type_t type)
{
    API_ENTER(-1);
    H5TRACE1("Is", "It", type);
    TRY(check_user_type(type));
    API_RETURN((int)id_tables[type].type_count);
}

hid_t
H5Iregister(H5I_type_t type, const void *object)
{
    API_ENTER(-1);
    H5TRACE2("i", "It*x", type, object);
    TRY(check_user_type(type));
    API_RETURN(id_register(type, (void *)object, ID_APPLICATION));
}

hid_t
H5Iregister_future(H5I_type_t type, const void *object, H5I_future_realize_func_t realize_cb,
                   H5I_future_discard_func_t discard_cb)
{
    API_ENTER(-1);
    H5TRACE4("i", "It*xIRID", type, object, realize_cb, discard_cb);
    TRY(ARGUMENT_GIVEN(realize_cb));
    TRY(ARGUMENT_GIVEN(discard_cb));
    AUTO_FREE struct id_future *future = memory_duplicate(&(struct id_future){realize_cb, discard_cb}, sizeof *future);
    TRY_POINTER(future);
    hid_t id = id_register(type, (void *)object, ID_APPLICATION);
    TRY(id);
    id_entry(id)->future = TAKE(future);
    API_RETURN(id);
}

void *
H5Iobject_verify(hid_t id, H5I_type_t type)
{
    API_ENTER(NULL);
    H5TRACE2("*x", "iIt", id, type);
    TRY_OR_NULL(check_user_number(type));
    API_RETURN(id_object(id, type));
}

void *
H5Iremove_verify(hid_t id, H5I_type_t type)
{
    API_ENTER(NULL);
    H5TRACE2("*x", "iIt", id, type);
    TRY_OR_NULL(check_user_number(type));
    API_RETURN(id_type(id) == type ? id_remove(id) : NULL);
}

void *
H5Isearch(H5I_type_t type, H5I_search_func_t func, void *key)
{
    API_ENTER(NULL);
    H5TRACE3("*x", "ItIS*x", type, func, key);
    TRY_OR_NULL(check_user_type(type));
    TRY_OR_NULL(ARGUMENT_GIVEN(func));
    AUTO(id_list) list = {0};
    TRY_OR_NULL(id_list_init(&list, type, ID_APPLICATION));
    for (size_t i = 0; i < list.count; i++) {
        const struct id_entry *entry = id_entry(list.ids[i]);
        void *object = entry ? entry->object : NULL;
        int verdict = entry ? func(object, list.ids[i], key) : 0;
        if (verdict)
            API_RETURN(verdict > 0 ? object : NULL);
    }
    API_RETURN(NULL);
}

herr_t
H5Iiterate(H5I_type_t type, H5I_iterate_func_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "ItII*x", type, op, op_data);
    TRY(check_number(type));
    TRY(ARGUMENT_GIVEN(op));
    AUTO(id_list) list = {0};
    TRY(id_list_init(&list, type, ID_APPLICATION));
    int verdict = 0;
    for (size_t i = 0; i < list.count && !verdict; i++)
        verdict = id_entry(list.ids[i]) ? op(list.ids[i], op_data) : 0;
    API_RETURN(verdict < 0 ? FAIL(ID, BADITER, "the callback failed") : 0);
}

H5I_type_t
H5Iget_type(hid_t id)
{
    API_ENTER(H5I_BADID);
    H5TRACE1("It", "i", id);
    API_RETURN(id_entry(id) ? id_type(id) : H5I_BADID);
}

htri_t
H5Iis_valid(hid_t id)
{
    API_ENTER(-1);
    H5TRACE1("t", "i", id);
    const struct id_entry *entry = id_entry(id);
    API_RETURN(entry && entry->application_count);
}

int
H5Iinc_ref(hid_t id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", id);
    if (id < 0)
        return FAIL(ID, BADID, "invalid ID");
    API_RETURN(OR_FAIL(id_retain(id, ID_APPLICATION), ID, CANTINC, "cannot add a reference to the ID"));
}

int
H5Idec_ref(hid_t id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", id);
    if (id < 0)
        return FAIL(ID, BADID, "invalid ID");
    RECORD_CALL(H5Idec_ref, id, NULL);
    API_RETURN(OR_FAIL(id_release(id, ID_APPLICATION), ID, CANTDEC, "cannot drop a reference to the ID"));
}

int
H5Iget_ref(hid_t id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", id);
    if (id < 0)
        return FAIL(ID, BADID, "invalid ID");
    const struct id_entry *entry = id_entry(id);
    API_RETURN(entry ? (int)entry->application_count : FAIL(ID, CANTGET, "%" PRId64 " is not an open ID", id));
}

hid_t
H5Iget_file_id(hid_t id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", id);
    H5I_type_t type = id_type(id);
    if (type != H5I_FILE && type != H5I_GROUP && type != H5I_DATASET && type != H5I_DATATYPE && type != H5I_ATTR)
        return FAIL(ARGS, BADRANGE, "not the ID of an object in a file");
    struct vol_object *object = vol_object_peek(id);
    if (!object)
        return FAIL(ID, BADTYPE, "invalid location identifier");
    API_RETURN(OR_FAIL(vol_file_id(object, type, ID_APPLICATION), ID, CANTGET, "cannot get the file's ID"));
}

ssize_t
H5Iget_name(hid_t id, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", id, name, size);
    struct place place;
    TRY(OR_FAIL(place_self(id, &place), ID, BADTYPE, "invalid identifier"));
    size_t length = 0;
    H5VL_object_get_args_t args = {H5VL_OBJECT_GET_NAME, .args.get_name = {size, name, &length}};
    TRY(VOL_DO(ID, CANTGET, "cannot get the object's name", place.object, object_cls.get, &place.params, &args,
               VOL_DXPL, NULL));
    API_RETURN((ssize_t)length);
}
