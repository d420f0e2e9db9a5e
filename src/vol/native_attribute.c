/* The native connector's attribute callbacks. */
#include "object/attribute.h"
#include "object/file.h"
#include "plist/lcpl.h"
#include "vol/native.h"

/* The object whose attributes are meant, which is borrowed where it is the native object itself. */
struct owner {
    struct location at, found;
};

static void
owner_release(struct owner *owner)
{
    if (owner->at.file)
        store_settle(file_container(owner->at.file)->store);
    if (owner->found.file)
        location_release(&owner->found);
}

/* For attributes, a position is that of the attribute and not of the object. */
static int
owner_find(void *native, const H5VL_loc_params_t *where, struct owner *out)
{
    if (where->type == H5VL_OBJECT_BY_SELF)
        return native_location(native, where->obj_type, &out->at);
    H5VL_loc_params_t object = *where;
    if (where->type == H5VL_OBJECT_BY_IDX) {
        object.type = H5VL_OBJECT_BY_NAME;
        object.loc_data.loc_by_name =
            (H5VL_loc_by_name_t){where->loc_data.loc_by_idx.name, where->loc_data.loc_by_idx.lapl_id};
    }
    TRY(native_find(native, &object, &out->found));
    out->at = out->found;
    return 0;
}

static int
find_stored(void *native, const H5VL_loc_params_t *where, const char *name, struct owner *owner,
            struct stored_attribute *out)
{
    TRY(owner_find(native, where, owner));
    if (where->type != H5VL_OBJECT_BY_IDX)
        return attribute_find(&owner->at, name, out);
    const H5VL_loc_by_idx_t *by = &where->loc_data.loc_by_idx;
    return attribute_store_at(file_container(owner->at.file), owner->at.addr, by->idx_type, by->order, by->n, out);
}

void *
native_attribute_create(void *native, const H5VL_loc_params_t *where, const char *name, hid_t type_id, hid_t space_id,
                        hid_t acpl_id, hid_t aapl_id UNUSED, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    AUTO(owner) owner = {0};
    TRY_OR_NULL(owner_find(native, where, &owner));
    const struct strcpl *naming = strcpl_from_id(acpl_id);
    const struct space *space = naming ? space_from_id(space_id) : NULL;
    return space ? attribute_create(&owner.at, name, type_id, space, naming->encoding) : NULL;
}

void *
native_attribute_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t aapl_id UNUSED,
                      hid_t dxpl_id UNUSED, void **request UNUSED)
{
    AUTO(owner) owner = {0};
    struct stored_attribute stored;
    TRY_OR_NULL(find_stored(native, where, name, &owner, &stored));
    return attribute_open(&owner.at, &stored);
}

herr_t
native_attribute_read(void *attribute, hid_t type_id, void *buffer, hid_t dxpl_id, void **request UNUSED)
{
    const struct type *type = type_from_id(type_id);
    return type ? attribute_read(attribute, type, buffer, dxpl_id) : -1;
}

herr_t
native_attribute_write(void *attribute, hid_t type_id, const void *buffer, hid_t dxpl_id, void **request UNUSED)
{
    const struct type *type = type_from_id(type_id);
    return type ? attribute_write(attribute, type, buffer, dxpl_id) : -1;
}

static int
get_info(void *native, const H5VL_attr_get_info_args_t *args)
{
    if (args->loc_params.type == H5VL_OBJECT_BY_SELF) {
        *args->ainfo = ((const struct attribute_handle *)native)->info;
        return 0;
    }
    AUTO(owner) owner = {0};
    struct stored_attribute stored;
    TRY(find_stored(native, &args->loc_params, args->attr_name, &owner, &stored));
    *args->ainfo = stored_attribute_info(&stored);
    return 0;
}

static int
get_name(void *native, const H5VL_attr_get_name_args_t *args)
{
    AUTO(owner) owner = {0};
    struct stored_attribute stored;
    if (args->loc_params.type == H5VL_OBJECT_BY_SELF)
        stored.name = ((const struct attribute_handle *)native)->name;
    else
        TRY(find_stored(native, &args->loc_params, NULL, &owner, &stored));
    *args->attr_name_len = string_copy_out(stored.name, args->buf, args->buf_size);
    return 0;
}

herr_t
native_attribute_get(void *native, H5VL_attr_get_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    const struct attribute_handle *attribute = native;
    switch (args->op_type) {
    case H5VL_ATTR_GET_ACPL:
        TRY(args->args.get_acpl.acpl_id =
                plist_from_settings(PLIST_ATTRIBUTE_CREATE, &(struct acpl){{attribute->info.cset}}, ID_APPLICATION));
        return 0;
    case H5VL_ATTR_GET_INFO:
        return get_info(native, &args->args.get_info);
    case H5VL_ATTR_GET_NAME:
        return get_name(native, &args->args.get_name);
    case H5VL_ATTR_GET_SPACE:
        TRY(args->args.get_space.space_id = space_register(attribute_space(attribute), ID_APPLICATION));
        return 0;
    case H5VL_ATTR_GET_STORAGE_SIZE:
        *args->args.get_storage_size.data_size = attribute->info.data_size;
        return 0;
    case H5VL_ATTR_GET_TYPE:
        TRY(args->args.get_type.type_id = stored_type_register(attribute->at.file, &attribute->type));
        return 0;
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

struct iteration {
    const H5VL_attr_iterate_args_t *args;
    hid_t object_id;
};

static int
show_attribute(void *data, const char *name, const H5A_info_t *info)
{
    const struct iteration *iteration = data;
    return iteration->args->op(iteration->object_id, name, info, iteration->args->op_data);
}

static int
iterate(const struct location *object, const H5VL_attr_iterate_args_t *args)
{
    AUTO(loan) loan = {0};
    TRY(loan_init(&loan, object, NULL));
    return attribute_store_iterate(file_container(object->file), object->addr, args->idx_type, args->order, args->idx,
                                   show_attribute, &(struct iteration){args, loan.id});
}

static int
delete_at(const struct location *object, const H5VL_attr_delete_by_idx_args_t *args)
{
    struct stored_attribute stored;
    TRY(attribute_store_at(file_container(object->file), object->addr, args->idx_type, args->order, args->n, &stored));
    AUTO_FREE char *name = string_duplicate(stored.name);
    return name ? attribute_delete(object, name) : -1;
}

herr_t
native_attribute_specific(void *native, const H5VL_loc_params_t *where, H5VL_attr_specific_args_t *args,
                          hid_t dxpl_id UNUSED, void **request UNUSED)
{
    AUTO(owner) owner = {0};
    TRY(owner_find(native, where, &owner));
    int found;
    switch (args->op_type) {
    case H5VL_ATTR_DELETE:
        return attribute_delete(&owner.at, args->args.del.name);
    case H5VL_ATTR_DELETE_BY_IDX:
        return delete_at(&owner.at, &args->args.delete_by_idx);
    case H5VL_ATTR_EXISTS:
        TRY(found = attribute_store_find(file_container(owner.at.file), owner.at.addr, args->args.exists.name, NULL));
        *args->args.exists.exists = found;
        return 0;
    case H5VL_ATTR_ITER:
        /* The callback may close whatever kept the file open. */
        if (!owner.found.file)
            owner.found.file = file_retain(owner.at.file);
        return iterate(&owner.at, &args->args.iterate);
    case H5VL_ATTR_RENAME:
        return attribute_rename(&owner.at, args->args.rename.old_name, args->args.rename.new_name);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

static int
show_old(void *data, const char *name, const H5A_info_t *info UNUSED)
{
    const H5VL_native_attr_iterate_old_t *args = data;
    return args->op(args->loc_id, name, args->op_data);
}

herr_t
native_attribute_optional(void *native, H5VL_optional_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    if (args->op_type != H5VL_NATIVE_ATTR_ITERATE_OLD)
        return native_unknown_operation(args->op_type);
    if (!args->args)
        return native_lacks_arguments();
    H5VL_native_attr_iterate_old_t *old = &((H5VL_native_attr_optional_args_t *)args->args)->iterate_old;
    struct location object;
    AUTO(loan) loan = {0};
    TRY(native_location(native, id_type(old->loc_id), &object));
    TRY(loan_init(&loan, &object, NULL));
    hsize_t position = old->attr_num ? *old->attr_num : 0;
    int result = attribute_store_iterate(file_container(object.file), object.addr, H5_INDEX_CRT_ORDER, H5_ITER_INC,
                                         &position, show_old, old);
    if (old->attr_num)
        *old->attr_num = (unsigned)position;
    return result;
}

herr_t
native_attribute_close(void *attribute, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    return attribute_close(attribute);
}
