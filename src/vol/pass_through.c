#include "vol/pass_through.h"

#include "plist/fapl.h"
#include "vol/connector.h"

static struct pass_through_object *
wrap(void *under, hid_t under_id)
{
    struct pass_through_object *object = under ? memory_allocate(1, sizeof *object) : NULL;
    if (object) {
        *object = (struct pass_through_object){.under = under, .under_id = under_id};
        id_retain(under_id, ID_LIBRARY);
    }
    return object;
}

static void
discard(struct pass_through_object *object)
{
    if (object->note_free)
        object->note_free(object->note);
    id_release(object->under_id, ID_LIBRARY);
    free(object);
}

/* Both accept NULL, which stands for H5L_SAME_LOC. */
static void *
under(const void *object)
{
    return object ? ((const struct pass_through_object *)object)->under : NULL;
}

static hid_t
under_id(const void *object)
{
    return object ? ((const struct pass_through_object *)object)->under_id : H5I_INVALID_HID;
}

/* Each of these three ends a forwarded call. */
static herr_t
done(herr_t status, hid_t id, void **request)
{
    if (request && *request)
        *request = wrap(*request, id);
    return status;
}

static void *
opened(H5I_type_t type, void *data, hid_t id, void **request)
{
    done(0, id, request);
    void *object = wrap(data, id);
    if (data && !object)
        vol_close_data(connector_from_id(id), data, type, NULL);
    return object;
}

static herr_t
closed(herr_t status, void *object, void **request)
{
    done(status, under_id(object), request);
    if (status >= 0)
        discard(object);
    return status;
}

/* The body of a method whose parameters include object and request. A callback may close the object meanwhile. */
#define FORWARD(finish, call)    \
    hid_t id = under_id(object); \
    return finish(call, id, request)
#define FORWARD_OPENING(type, call) \
    hid_t id = under_id(object);    \
    void *data = call;              \
    return opened(data ? (type) : H5I_BADID, data, id, request)

static const H5VL_pass_through_info_t *
info_or_native(const H5VL_pass_through_info_t *info)
{
    static H5VL_pass_through_info_t native;
    native.under_vol_id = native_connector->id;
    return info ? info : &native;
}

static void *
info_copy(const void *original)
{
    const H5VL_pass_through_info_t *info = original;
    const struct connector *connector = connector_from_id(info->under_vol_id);
    AUTO_FREE H5VL_pass_through_info_t *copy = memory_duplicate(info, sizeof *info);
    if (!connector || !copy || connector_info_copy(connector, info->under_vol_info, &copy->under_vol_info) < 0)
        return NULL;
    id_retain(copy->under_vol_id, ID_LIBRARY);
    return TAKE(copy);
}

static herr_t
info_compare(int *order, const void *first, const void *second)
{
    const H5VL_pass_through_info_t *a = first, *b = second;
    TRY(H5VLcmp_connector_cls(order, a->under_vol_id, b->under_vol_id));
    return *order ? 0 : H5VLcmp_connector_info(order, a->under_vol_id, a->under_vol_info, b->under_vol_info);
}

static herr_t
info_free(void *data)
{
    AUTO_FREE H5VL_pass_through_info_t *info = data;
    const struct connector *connector = connector_from_id(info->under_vol_id);
    TRY_POINTER(connector);
    int status = connector_info_free(connector, info->under_vol_info);
    return id_release(info->under_vol_id, ID_LIBRARY) < 0 ? -1 : status;
}

static herr_t
info_to_text(const void *data, char **text)
{
    const H5VL_pass_through_info_t *info = data;
    H5VL_class_value_t value;
    AUTO_FREE char *inner = NULL;
    TRY(H5VLget_value(info->under_vol_id, &value));
    TRY(H5VLconnector_info_to_str(info->under_vol_info, info->under_vol_id, &inner));
    TRY_POINTER(*text = string_format("under_vol=%d;under_info={%s}", value, inner ? inner : ""));
    return 0;
}

static herr_t
info_from_text(const char *text, void **out)
{
    static const char key[] = "under_vol=";
    const char *start = strchr(text, '{'), *end = strrchr(text, '}');
    char *after = NULL;
    long value = strncmp(text, key, strlen(key)) == 0 ? strtol(text + strlen(key), &after, 10) : -1;
    if (value < 0 || value > H5_VOL_MAX || after == text + strlen(key) || (start && (!end || end < start)))
        return FAIL(VOL, BADVALUE, "expected under_vol=NUMBER;under_info={TEXT}");
    AUTO_FREE char *inner = string_duplicate_n(start ? start + 1 : "", start ? (size_t)(end - start - 1) : 0);
    AUTO_FREE H5VL_pass_through_info_t *info = memory_zeroed(1, sizeof *info);
    TRY_POINTER(inner && info);
    TRY(info->under_vol_id =
            connector_load((struct connector_key){.value = (int)value}, H5P_LST_VOL_INITIALIZE_ID_g, ID_LIBRARY));
    if (connector_info_parse(connector_from_id(info->under_vol_id), *inner ? inner : NULL, &info->under_vol_info) < 0) {
        id_release(info->under_vol_id, ID_LIBRARY);
        return -1;
    }
    *out = TAKE(info);
    return 0;
}

static void *
get_object(const void *object)
{
    return H5VLget_object(under(object), under_id(object));
}

/* The context under this one may be NULL. */
static herr_t
get_wrap_context(const void *object, void **out)
{
    struct pass_through_object *context = wrap(under(object), under_id(object));
    TRY_POINTER(context);
    if (H5VLget_wrap_ctx(under(object), under_id(object), &context->under) < 0) {
        discard(context);
        return -1;
    }
    *out = context;
    return 0;
}

static void *
wrap_object(void *data, H5I_type_t type, void *context)
{
    void *inner = H5VLwrap_object(data, type, under_id(context), under(context)),
         *object = wrap(inner, under_id(context));
    if (inner && !object)
        H5VLunwrap_object(inner, under_id(context));
    return object;
}

static void *
unwrap_object(void *object)
{
    void *data = H5VLunwrap_object(under(object), under_id(object));
    if (data)
        discard(object);
    return data;
}

static herr_t
free_wrap_context(void *context)
{
    return closed(under(context) ? H5VLfree_wrap_ctx(under(context), under_id(context)) : 0, context, NULL);
}

/* The methods that differ in nothing but their names and the type of their arguments. */
#define FORWARDED(name, arguments_type)                                                             \
    static herr_t forward_##name(void *object, arguments_type *args, hid_t dxpl_id, void **request) \
    {                                                                                               \
        FORWARD(done, H5VL##name(under(object), id, args, dxpl_id, request));                       \
    }
#define FORWARDED_AT(name, arguments_type)                                                                          \
    static herr_t forward_##name(void *object, const H5VL_loc_params_t *where, arguments_type *args, hid_t dxpl_id, \
                                 void **request)                                                                    \
    {                                                                                                               \
        FORWARD(done, H5VL##name(under(object), where, id, args, dxpl_id, request));                                \
    }
#define FORWARDED_OPEN(name, type)                                                                               \
    static void *forward_##name(void *object, const H5VL_loc_params_t *where, const char *path, hid_t access_id, \
                                hid_t dxpl_id, void **request)                                                   \
    {                                                                                                            \
        FORWARD_OPENING(type, H5VL##name(under(object), where, id, path, access_id, dxpl_id, request));          \
    }
#define FORWARDED_CLOSE(name)                                                                          \
    static herr_t forward_##name(void *object, hid_t dxpl_id, void **request)                          \
    {                                                                                                  \
        return closed(H5VL##name(under(object), under_id(object), dxpl_id, request), object, request); \
    }
#define FORWARDED_RELINK(name)                                                                                     \
    static herr_t forward_##name(void *source, const H5VL_loc_params_t *from, void *target,                        \
                                 const H5VL_loc_params_t *to, hid_t lcpl_id, hid_t lapl_id, hid_t dxpl_id,         \
                                 void **request)                                                                   \
    {                                                                                                              \
        const void *object = source ? source : target;                                                             \
        FORWARD(done, H5VL##name(under(source), from, under(target), to, id, lcpl_id, lapl_id, dxpl_id, request)); \
    }

FORWARDED(attr_get, H5VL_attr_get_args_t)
FORWARDED(attr_optional, H5VL_optional_args_t)
FORWARDED(dataset_get, H5VL_dataset_get_args_t)
FORWARDED(dataset_specific, H5VL_dataset_specific_args_t)
FORWARDED(dataset_optional, H5VL_optional_args_t)
FORWARDED(datatype_get, H5VL_datatype_get_args_t)
FORWARDED(datatype_specific, H5VL_datatype_specific_args_t)
FORWARDED(datatype_optional, H5VL_optional_args_t)
FORWARDED(file_get, H5VL_file_get_args_t)
FORWARDED(file_optional, H5VL_optional_args_t)
FORWARDED(group_get, H5VL_group_get_args_t)
FORWARDED(group_optional, H5VL_optional_args_t)
FORWARDED(optional, H5VL_optional_args_t)
FORWARDED_AT(attr_specific, H5VL_attr_specific_args_t)
FORWARDED_AT(link_get, H5VL_link_get_args_t)
FORWARDED_AT(link_specific, H5VL_link_specific_args_t)
FORWARDED_AT(link_optional, H5VL_optional_args_t)
FORWARDED_AT(object_get, H5VL_object_get_args_t)
FORWARDED_AT(object_specific, H5VL_object_specific_args_t)
FORWARDED_AT(object_optional, H5VL_optional_args_t)
FORWARDED_OPEN(attr_open, H5I_ATTR)
FORWARDED_OPEN(dataset_open, H5I_DATASET)
FORWARDED_OPEN(datatype_open, H5I_DATATYPE)
FORWARDED_OPEN(group_open, H5I_GROUP)
FORWARDED_CLOSE(attr_close)
FORWARDED_CLOSE(dataset_close)
FORWARDED_CLOSE(datatype_close)
FORWARDED_CLOSE(file_close)
FORWARDED_CLOSE(group_close)
FORWARDED_RELINK(link_copy)
FORWARDED_RELINK(link_move)

static void *
forward_attr_create(void *object, const H5VL_loc_params_t *where, const char *name, hid_t type_id, hid_t space_id,
                    hid_t acpl_id, hid_t aapl_id, hid_t dxpl_id, void **request)
{
    FORWARD_OPENING(H5I_ATTR, H5VLattr_create(under(object), where, id, name, type_id, space_id, acpl_id, aapl_id,
                                              dxpl_id, request));
}

static herr_t
forward_attr_read(void *object, hid_t type_id, void *buffer, hid_t dxpl_id, void **request)
{
    FORWARD(done, H5VLattr_read(under(object), id, type_id, buffer, dxpl_id, request));
}

static herr_t
forward_attr_write(void *object, hid_t type_id, const void *buffer, hid_t dxpl_id, void **request)
{
    FORWARD(done, H5VLattr_write(under(object), id, type_id, buffer, dxpl_id, request));
}

static void *
forward_dataset_create(void *object, const H5VL_loc_params_t *where, const char *name, hid_t lcpl_id, hid_t type_id,
                       hid_t space_id, hid_t dcpl_id, hid_t dapl_id, hid_t dxpl_id, void **request)
{
    FORWARD_OPENING(H5I_DATASET, H5VLdataset_create(under(object), where, id, name, lcpl_id, type_id, space_id, dcpl_id,
                                                    dapl_id, dxpl_id, request));
}

static void **
all_under(size_t count, void *const *objects)
{
    void **unders = count ? memory_allocate(count, sizeof *unders) : FAIL_NULL(ARGS, BADVALUE, "no dataset is given");
    for (size_t i = 0; unders && i < count; i++) {
        unders[i] = under(objects[i]);
        if (under_id(objects[i]) != under_id(objects[0])) {
            free(unders);
            return FAIL_NULL(VOL, BADVALUE, "datasets 0 and %zu have different connectors under them", i);
        }
    }
    return unders;
}

static herr_t
forward_dataset_read(size_t count, void *datasets[], hid_t type_ids[], hid_t memory_space_ids[], hid_t file_space_ids[],
                     hid_t dxpl_id, void *buffers[], void **request)
{
    AUTO_FREE void **unders = all_under(count, datasets);
    TRY_POINTER(unders);
    const void *object = datasets[0];
    FORWARD(done,
            H5VLdataset_read(count, unders, id, type_ids, memory_space_ids, file_space_ids, dxpl_id, buffers, request));
}

static herr_t
forward_dataset_write(size_t count, void *datasets[], hid_t type_ids[], hid_t memory_space_ids[],
                      hid_t file_space_ids[], hid_t dxpl_id, const void *buffers[], void **request)
{
    AUTO_FREE void **unders = all_under(count, datasets);
    TRY_POINTER(unders);
    const void *object = datasets[0];
    FORWARD(done, H5VLdataset_write(count, unders, id, type_ids, memory_space_ids, file_space_ids, dxpl_id, buffers,
                                    request));
}

static void *
forward_datatype_commit(void *object, const H5VL_loc_params_t *where, const char *name, hid_t type_id, hid_t lcpl_id,
                        hid_t tcpl_id, hid_t tapl_id, hid_t dxpl_id, void **request)
{
    FORWARD_OPENING(H5I_DATATYPE, H5VLdatatype_commit(under(object), where, id, name, type_id, lcpl_id, tcpl_id,
                                                      tapl_id, dxpl_id, request));
}

/* A copy of an access list that names the connector under this one. */
struct lowered_list {
    hid_t id, under_id;
};

static int
lowered_list_init(struct lowered_list *list, hid_t fapl_id)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    TRY_POINTER(fapl);
    const H5VL_pass_through_info_t *info = info_or_native(fapl->connector.info);
    list->under_id = info->under_vol_id;
    TRY(list->id = plist_copy(fapl_id == H5P_DEFAULT ? H5P_LST_FILE_ACCESS_ID_g : fapl_id, ID_APPLICATION));
    return fapl_set_connector(plist_own_settings(list->id, PLIST_FILE_ACCESS), list->under_id, info->under_vol_info);
}

static void
lowered_list_release(const struct lowered_list *list)
{
    if (list->id > 0)
        id_release(list->id, ID_APPLICATION);
}

static void *
forward_file_create(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id, hid_t dxpl_id, void **request)
{
    AUTO(lowered_list) list = {0};
    TRY_OR_NULL(lowered_list_init(&list, fapl_id));
    return opened(H5I_FILE, H5VLfile_create(name, flags, fcpl_id, list.id, dxpl_id, request), list.under_id, request);
}

static void *
forward_file_open(const char *name, unsigned flags, hid_t fapl_id, hid_t dxpl_id, void **request)
{
    AUTO(lowered_list) list = {0};
    TRY_OR_NULL(lowered_list_init(&list, fapl_id));
    return opened(H5I_FILE, H5VLfile_open(name, flags, list.id, dxpl_id, request), list.under_id, request);
}

static herr_t
forward_file_specific(void *object, H5VL_file_specific_args_t *args, hid_t dxpl_id, void **request)
{
    H5VL_file_specific_args_t own = *args;
    hid_t id = under_id(object);
    hid_t *fapl_id = own.op_type == H5VL_FILE_IS_ACCESSIBLE ? &own.args.is_accessible.fapl_id
                     : own.op_type == H5VL_FILE_DELETE      ? &own.args.del.fapl_id
                                                            : NULL;
    AUTO(lowered_list) list = {0};
    if (fapl_id) {
        TRY(lowered_list_init(&list, *fapl_id));
        *fapl_id = list.id;
        id = list.under_id;
    }
    TRY(done(H5VLfile_specific(under(object), id, &own, dxpl_id, request), id, request));
    if (own.op_type == H5VL_FILE_REOPEN)
        TRY_POINTER(*own.args.reopen.file = opened(H5I_FILE, *own.args.reopen.file, id, NULL));
    return 0;
}

static void *
forward_group_create(void *object, const H5VL_loc_params_t *where, const char *name, hid_t lcpl_id, hid_t gcpl_id,
                     hid_t gapl_id, hid_t dxpl_id, void **request)
{
    FORWARD_OPENING(H5I_GROUP,
                    H5VLgroup_create(under(object), where, id, name, lcpl_id, gcpl_id, gapl_id, dxpl_id, request));
}

static herr_t
forward_group_specific(void *object, H5VL_group_specific_args_t *args, hid_t dxpl_id, void **request)
{
    H5VL_group_specific_args_t own = *args;
    if (own.op_type == H5VL_GROUP_MOUNT)
        own.args.mount.child_file = under(own.args.mount.child_file);
    FORWARD(done, H5VLgroup_specific(under(object), id, &own, dxpl_id, request));
}

static herr_t
forward_link_create(H5VL_link_create_args_t *args, void *target, const H5VL_loc_params_t *where, hid_t lcpl_id,
                    hid_t lapl_id, hid_t dxpl_id, void **request)
{
    H5VL_link_create_args_t own = *args;
    const void *object = target;
    if (own.op_type == H5VL_LINK_CREATE_HARD) {
        object = target ? target : own.args.hard.curr_obj;
        own.args.hard.curr_obj = under(own.args.hard.curr_obj);
    }
    FORWARD(done, H5VLlink_create(&own, under(target), where, id, lcpl_id, lapl_id, dxpl_id, request));
}

static void *
forward_object_open(void *object, const H5VL_loc_params_t *where, H5I_type_t *type, hid_t dxpl_id, void **request)
{
    FORWARD_OPENING(*type, H5VLobject_open(under(object), where, id, type, dxpl_id, request));
}

static herr_t
forward_object_copy(void *object, const H5VL_loc_params_t *from, const char *source_name, void *target,
                    const H5VL_loc_params_t *to, const char *target_name, hid_t ocpypl_id, hid_t lcpl_id, hid_t dxpl_id,
                    void **request)
{
    FORWARD(done, H5VLobject_copy(under(object), from, source_name, under(target), to, target_name, id, ocpypl_id,
                                  lcpl_id, dxpl_id, request));
}

static herr_t
get_class(void *object, H5VL_get_conn_lvl_t level, const H5VL_class_t **cls)
{
    if (level != H5VL_GET_CONN_LVL_CURR)
        return H5VLintrospect_get_conn_cls(under(object), under_id(object), level, cls);
    *cls = &pass_through_class;
    return 0;
}

static herr_t
get_capabilities(const void *data, uint64_t *flags)
{
    const H5VL_pass_through_info_t *info = info_or_native(data);
    return H5VLintrospect_get_cap_flags(info->under_vol_info, info->under_vol_id, flags);
}

static herr_t
query_optional(void *object, H5VL_subclass_t subclass, int operation, uint64_t *flags)
{
    return H5VLintrospect_opt_query(under(object), under_id(object), subclass, operation, flags);
}

static herr_t
forward_request_wait(void *request, uint64_t timeout, H5VL_request_status_t *status)
{
    return H5VLrequest_wait(under(request), under_id(request), timeout, status);
}

static herr_t
forward_request_notify(void *request, H5VL_request_notify_t notify, void *data)
{
    return H5VLrequest_notify(under(request), under_id(request), notify, data);
}

static herr_t
forward_request_cancel(void *request, H5VL_request_status_t *status)
{
    return H5VLrequest_cancel(under(request), under_id(request), status);
}

static herr_t
forward_request_specific(void *request, H5VL_request_specific_args_t *args)
{
    return H5VLrequest_specific(under(request), under_id(request), args);
}

static herr_t
forward_request_optional(void *request, H5VL_optional_args_t *args)
{
    return H5VLrequest_optional(under(request), under_id(request), args);
}

static herr_t
forward_request_free(void *request)
{
    return closed(H5VLrequest_free(under(request), under_id(request)), request, NULL);
}

static herr_t
forward_blob_put(void *file, const void *bytes, size_t nbytes, void *blob_id, void *context)
{
    return H5VLblob_put(under(file), under_id(file), bytes, nbytes, blob_id, context);
}

static herr_t
forward_blob_get(void *file, const void *blob_id, void *bytes, size_t nbytes, void *context)
{
    return H5VLblob_get(under(file), under_id(file), blob_id, bytes, nbytes, context);
}

static herr_t
forward_blob_specific(void *file, void *blob_id, H5VL_blob_specific_args_t *args)
{
    return H5VLblob_specific(under(file), under_id(file), blob_id, args);
}

static herr_t
forward_blob_optional(void *file, void *blob_id, H5VL_optional_args_t *args)
{
    return H5VLblob_optional(under(file), under_id(file), blob_id, args);
}

static herr_t
forward_token_compare(void *object, const H5O_token_t *a, const H5O_token_t *b, int *order)
{
    return H5VLtoken_cmp(under(object), under_id(object), a, b, order);
}

static herr_t
forward_token_to_text(void *object, H5I_type_t type, const H5O_token_t *token, char **text)
{
    return H5VLtoken_to_str(under(object), type, under_id(object), token, text);
}

static herr_t
forward_token_from_text(void *object, H5I_type_t type, const char *text, H5O_token_t *token)
{
    return H5VLtoken_from_str(under(object), type, under_id(object), text, token);
}

const H5VL_class_t pass_through_class = {
    .version = H5VL_VERSION,
    .value = H5VL_PASSTHRU_VALUE,
    .name = H5VL_PASSTHRU_NAME,
    .conn_version = H5VL_PASSTHRU_VERSION,
    .info_cls = {sizeof(H5VL_pass_through_info_t), info_copy, info_compare, info_free, info_to_text, info_from_text},
    .wrap_cls = {get_object, get_wrap_context, wrap_object, unwrap_object, free_wrap_context},
    .attr_cls = {forward_attr_create, forward_attr_open, forward_attr_read, forward_attr_write, forward_attr_get,
                 forward_attr_specific, forward_attr_optional, forward_attr_close},
    .dataset_cls = {forward_dataset_create, forward_dataset_open, forward_dataset_read, forward_dataset_write,
                    forward_dataset_get, forward_dataset_specific, forward_dataset_optional, forward_dataset_close},
    .datatype_cls = {forward_datatype_commit, forward_datatype_open, forward_datatype_get, forward_datatype_specific,
                     forward_datatype_optional, forward_datatype_close},
    .file_cls = {forward_file_create, forward_file_open, forward_file_get, forward_file_specific, forward_file_optional,
                 forward_file_close},
    .group_cls = {forward_group_create, forward_group_open, forward_group_get, forward_group_specific,
                  forward_group_optional, forward_group_close},
    .link_cls = {forward_link_create, forward_link_copy, forward_link_move, forward_link_get, forward_link_specific,
                 forward_link_optional},
    .object_cls = {forward_object_open, forward_object_copy, forward_object_get, forward_object_specific,
                   forward_object_optional},
    .introspect_cls = {get_class, get_capabilities, query_optional},
    .request_cls = {forward_request_wait, forward_request_notify, forward_request_cancel, forward_request_specific,
                    forward_request_optional, forward_request_free},
    .blob_cls = {forward_blob_put, forward_blob_get, forward_blob_specific, forward_blob_optional},
    .token_cls = {forward_token_compare, forward_token_to_text, forward_token_from_text},
    .optional = forward_optional,
};
