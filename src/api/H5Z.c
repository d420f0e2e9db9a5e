/* Registering filters, and asking which there are. */
#include "api/api.h"
#include "filter/filter.h"
#include "plist/ocpl.h"
#include "vol/vol.h"

static int
check_own_number(H5Z_filter_t id)
{
    if (id < 0 || id > H5Z_FILTER_MAX)
        return FAIL(ARGS, BADVALUE, "Invalid filter identification number %d", id);
    return id < H5Z_FILTER_RESERVED ? FAIL(ARGS, BADVALUE, "filter %d is predefined and cannot be changed", id) : 0;
}

herr_t
H5Zregister(const void *cls)
{
    API_ENTER(-1);
    H5TRACE1("e", "*x", cls);
    if (!cls)
        API_RETURN(FAIL(ARGS, BADVALUE, "no filter class is given"));
    /* The older class starts with its number, which is never as low as a version. */
    const H5Z_class1_t *old = cls;
    H5Z_class2_t class =
        *(const int *)cls == H5Z_CLASS_T_VERS
            ? *(const H5Z_class2_t *)cls
            : (H5Z_class2_t){H5Z_CLASS_T_VERS, old->id, 1, 1, old->name, old->can_apply, old->set_local, old->filter};
    TRY(check_own_number(class.id));
    if (!class.filter)
        API_RETURN(FAIL(ARGS, BADVALUE, "the class has no filter function"));
    API_RETURN(filter_register(&class));
}

static hid_t
creation_list(const struct vol_object *object, H5I_type_t type)
{
    H5VL_dataset_get_args_t dataset = {.op_type = H5VL_DATASET_GET_DCPL};
    H5VL_group_get_args_t group = {.op_type = H5VL_GROUP_GET_GCPL};
    if (type == H5I_DATASET)
        return VOL_CALL(object, dataset_cls.get, &dataset, VOL_DXPL, NULL) < 0 ? -1 : dataset.args.get_dcpl.dcpl_id;
    return VOL_CALL(object, group_cls.get, &group, VOL_DXPL, NULL) < 0 ? -1 : group.args.get_gcpl.gcpl_id;
}

static int
check_unused(H5Z_filter_t filter, H5I_type_t type)
{
    AUTO(id_list) open = {0};
    TRY(id_list_init(&open, type, ID_LIBRARY));
    for (size_t i = 0; i < open.count; i++) {
        const struct vol_object *object = id_object(open.ids[i], type);
        if (!object)
            continue;
        hid_t list_id = creation_list(object, type);
        TRY(list_id);
        const struct ocpl *list = ocpl_from_id(list_id);
        bool is_used = list && pipeline_find(&list->pipeline, filter);
        TRY(id_release(list_id, ID_APPLICATION));
        if (is_used)
            return FAIL(PLINE, CANTRELEASE, "an open %s still uses filter %d",
                        type == H5I_DATASET ? "dataset" : "group", filter);
    }
    return 0;
}

/* What a closed group has changed may still be waiting for the filter. Under MPI-IO this is collective. */
static int
flush_files(void)
{
    AUTO(id_list) open = {0};
    TRY(id_list_init(&open, H5I_FILE, ID_APPLICATION));
    for (size_t i = 0; i < open.count; i++) {
        const struct vol_object *file = id_object(open.ids[i], H5I_FILE);
        H5VL_file_specific_args_t flush = {.op_type = H5VL_FILE_FLUSH, .args.flush = {H5I_FILE, H5F_SCOPE_LOCAL}};
        if (file)
            TRY(VOL_CALL(file, file_cls.specific, &flush, VOL_DXPL, NULL));
    }
    return 0;
}

herr_t
H5Zunregister(H5Z_filter_t id)
{
    API_ENTER(-1);
    H5TRACE1("e", "Zf", id);
    TRY(check_own_number(id));
    int status = filter_is_registered(id) ? 0 : FAIL(PLINE, NOTFOUND, "filter %d is not registered", id);
    if (status < 0 || check_unused(id, H5I_DATASET) < 0 || check_unused(id, H5I_GROUP) < 0 || flush_files() < 0)
        API_RETURN(FAIL(PLINE, CANTINIT, "cannot unregister the filter"));
    filter_unregister(id);
    API_RETURN(0);
}

htri_t
H5Zfilter_avail(H5Z_filter_t id)
{
    API_ENTER(-1);
    H5TRACE1("t", "Zf", id);
    if (id < 0 || id > H5Z_FILTER_MAX)
        API_RETURN(FAIL(ARGS, BADVALUE, "Invalid filter identification number %d", id));
    API_RETURN(filter_is_available(id));
}

herr_t
H5Zget_filter_info(H5Z_filter_t filter, unsigned *filter_config_flags /*out*/)
{
    API_ENTER(-1);
    H5TRACE2("e", "Zfx", filter, filter_config_flags);
    if (!filter_is_available(filter)) {
        (void)FAIL(PLINE, NOTFOUND, "required filter %d is not registered", filter);
        API_RETURN(FAIL(PLINE, CANTGET, "cannot describe the filter"));
    }
    if (filter_config_flags)
        *filter_config_flags = filter_config(filter);
    API_RETURN(0);
}
